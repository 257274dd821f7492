// Reading a proposal pasted from an assistant: Etapa / Ação proposta / Justificativa.

/** Returns `{action, justification}`, or `{error}`. The action is kept as written. */
export function readProposal(pasted) {
  const text = pasted.normalize("NFC").replace(/[*_`#]/g, "");
  const found = [...text.matchAll(/a[çc][ãa]o\s+proposta["']?\s*[:=\-–—|]\s*(.*?)\s*(?=[|;]|justificativa|$)/gim)];
  if (found.length > 1) return { error: "Há mais de uma proposta nesse texto. Cole uma de cada vez." };
  const written = found[0]?.[1].replace(/^[\s["'“(]+|[\s\]"'”).,/]+$/g, "");
  if (!written) return { error: "Não achei a linha “Ação proposta:” com uma ação. Confira o texto colado." };

  return {
    action: written.slice(0, 120),
    justification: /justificativa["']?\s*[:=\-–—|]\s*(.*)/i.exec(text)?.[1].trim() ?? "",
  };
}
