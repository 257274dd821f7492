// Reading a stored answer, which may have any shape if it was edited by hand.

export const asText = (value) => (typeof value === "string" ? value : "");

export const asList = (value) => (Array.isArray(value) ? value : []);

export const asObject = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});

export function isBlank(value) {
  if (value && typeof value === "object") return Object.values(value).every(isBlank);
  return !String(value ?? "").trim();
}
