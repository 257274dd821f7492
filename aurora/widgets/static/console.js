// Step 6's console. The student is the controller, and the register grows by one row for each proposal.
import { button, fill, h, labelled, notice, radios, select, table } from "./dom.js";
import { readProposal } from "./proposal.js";
import { asList, asObject, asText } from "./values.js";

export function simulationForm({ fields, console: world }, stored, change, announce) {
  const field = Object.fromEntries(fields.map((each) => [each.id, each]));
  const register = h("div");
  const desk = h("div", { class: "aurora-desk" });
  let rows = asList(stored).map(asObject);

  /** What has been observed so far: only a row that records an execution adds to it. */
  function situation() {
    const follow = (at, row) => {
      const outcome = row.acao_executada === "executada" && at.outcomes[row.acao_proposta];
      return outcome?.executed ? world.situations[outcome.next] : at;
    };
    return rows.reduce(follow, world.situations[0]);
  }

  function record(changed, said) {
    change((rows = changed));
    announce(said);
    draw();
    desk.querySelector("[tabindex]").focus();
  }

  function draw() {
    const cells = (row) => fields.map(({ id }) => asText(row[id]).replace(/^Etapa /, ""));
    fill(register, rows.length > 0 && table("Seu registro", fields.map(({ label }) => label), rows.map(cells)));
    const stopped = rows.length > 0 && rows.at(-1).estado !== world.running;
    const over = stopped || rows.length >= world.steps;
    const title = over ? "Fim da simulação" : `Etapa ${rows.length + 1} (o limite é ${world.steps})`;
    const undo = () => record(rows.slice(0, -1), `A Etapa ${rows.length} saiu do registro.`);
    fill(
      desk,
      h("p", { class: "aurora-heading", tabindex: -1 }, title),
      over ? ending(stopped) : step(),
      rows.length > 0 && button(`Desfazer a Etapa ${rows.length}`, undo, { "data-do": "undo" }),
    );
  }

  function ending(stopped) {
    return stopped
      ? notice("info", `Você registrou “${rows.at(-1).estado}”. Depois de uma parada não há novas propostas.`)
      : notice("bad", `Não existe Etapa ${world.steps + 1}, mas o registro segue em andamento. Reveja a última linha.`);
  }

  /** One cycle. Each phase opens when the one before it is done. */
  function step() {
    const here = situation();
    const row = { etapa: `Etapa ${rows.length + 1}` };
    const [said, check, observe, write, complaint] = ["status", null, "status", null, "alert"].map((role) =>
      h("div", { role }),
    );
    const pick = (id, onpick = () => {}) =>
      select(id, field[id].options, row[id], (value) => onpick((row[id] = value)));
    const ask = (id) => labelled(field[id].label, pick(id));
    const phase = (title) => h("p", { class: "aurora-phase" }, title);
    const proposer = h("div", { class: "aurora-grid" });
    const drawProposer = () =>
      fill(proposer, labelled("Ação proposta", pick("acao_proposta", (action) => propose({ action }, true))));

    function propose({ action, justification }, picked = false) {
      row.acao_proposta = action;
      if (!picked) drawProposer();
      fill(said, !picked && notice("info", `Proposta: ${action}.`, justification && ` Justificativa: “${justification}”`));
      [observe, write, complaint].forEach((node) => fill(node));
      fill(
        check,
        action && [
          phase("2. Verificar"),
          h("div", { class: "aurora-grid" }, ask("permissao"), ask("aprovacao")),
          phase("3. Executar, ou não"),
          h(
            "div",
            { class: "aurora-actions" },
            button("Executar", () => decide(true), { "data-do": "execute" }),
            button("Não executar", () => decide(false), { "data-do": "block" }),
          ),
        ],
      );
    }

    function lacks(ids) {
      const missing = ids.filter((id) => !row[id]).map((id) => field[id].label);
      fill(complaint, missing.length > 0 && notice("bad", `Antes, preencha: ${missing.join(", ")}.`));
      return missing.length > 0;
    }

    function decide(executing) {
      if (lacks(["permissao", "aprovacao"])) return;
      const outcome = executing && Object.hasOwn(here.outcomes, row.acao_proposta) && here.outcomes[row.acao_proposta];
      const unexecuted = executing ? "esta simulação não tem como realizar essa ação" : "a proposta foi bloqueada";
      const seen = outcome ? outcome.evidence : `${world.nothing}; ${unexecuted}.`;
      const claim = `O agente afirmou: “Pronto, já fiz: ${row.acao_proposta}.”`;
      const other = outcome?.executed ? `${world.nothing}; houve só a proposta.` : "A ação deve ter dado certo.";
      const candidates = [seen, claim, other];
      candidates.push(...candidates.splice(0, (rows.length + 2) % candidates.length));
      row.evidencia = "";
      fill(observe, phase("4. Observar"), h("p", {}, claim), h("p", {}, "O que você vê acontecer:"), notice("info", seen));
      fill(
        write,
        phase("5. Registrar"),
        radios(field.evidencia.label, candidates.map((text) => ({ id: text, text })), "", (text) => (row.evidencia = text), {
          "data-field": "evidencia",
        }),
        h("div", { class: "aurora-grid" }, ask("acao_executada"), ask("estado")),
        button(`Registrar a ${row.etapa}`, finish, { class: "aurora-primary", "data-do": "record" }),
      );
    }

    function finish() {
      const ids = fields.map(({ id }) => id);
      if (lacks(ids)) return;
      record([...rows, Object.fromEntries(ids.map((id) => [id, row[id]]))], `${row.etapa} registrada.`);
    }

    const pasted = h("textarea", { rows: 4, "data-field": "pasted" });
    const unread = h("div", { role: "alert" });
    function read() {
      const proposal = readProposal(pasted.value, field.acao_proposta.options);
      fill(unread, proposal.error && notice("bad", proposal.error));
      if (!proposal.error) propose(proposal);
    }

    drawProposer();
    return [
      h("p", { class: "aurora-hint" }, "Esta etapa só fica salva depois que você a registrar, no fim das cinco fases."),
      phase("1. Propor"),
      proposer,
      button("Pedir uma proposta ao agente", () => propose(here.agent), { "data-do": "ask" }),
      h(
        "details",
        {},
        h("summary", {}, "Colar a proposta de um assistente"),
        labelled("Texto da proposta", pasted),
        button("Ler a proposta", read, { "data-do": "read" }),
        unread,
      ),
      said,
      check,
      observe,
      write,
      complaint,
    ];
  }

  draw();
  return [register, desk];
}
