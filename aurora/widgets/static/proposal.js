// Reading a proposal pasted from an assistant: Etapa / Ação proposta / Justificativa.
import { fold } from "./values.js";

/** Returns `{action, justification}`, or `{error}`. An action that isn't listed is kept as written. */
export function readProposal(pasted, actions) {
  const text = pasted.normalize("NFC").replace(/[*_`#]/g, "");
  const found = [...text.matchAll(/a[çc][ãa]o\s+proposta["']?\s*[:=\-–—|]\s*(.*?)\s*(?=[|;]|justificativa|$)/gim)];
  if (found.length > 1) return { error: "Há mais de uma proposta nesse texto. Cole uma de cada vez." };
  const written = found[0]?.[1].replace(/^[\s["'“(]+|[\s\]"'”).,/]+$/g, "");
  if (!written) return { error: "Não achei a linha “Ação proposta:” com uma ação. Confira o texto colado." };

  // "consultar a fonte (o guia)" is consultar fonte, but "consultar fonte e enviar" is not.
  const core = fold(written.replace(/\(.*/, "")).replace(/\b(a|o|as|os|um|uma) /g, "");
  const stem = (name) => name.replace(/(ns|m|s)$/, "");
  return {
    action: actions.find((action) => stem(fold(action)) === stem(core)) ?? written.slice(0, 120),
    justification: /justificativa["']?\s*[:=\-–—|]\s*(.*)/i.exec(text)?.[1].trim() ?? "",
  };
}
