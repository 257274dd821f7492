// Step 6's console. The student is the controller, and the register grows by one row for each proposal.
import { button, fill, h, labelled, notice, radios, select, table, term } from "./dom.js";
import { readProposal } from "./proposal.js";
import { asList, asObject, asText } from "./values.js";

export function simulationForm({ fields, console: world }, stored, change, announce, host) {
  const field = Object.fromEntries(fields.map((each) => [each.id, each]));
  const register = h("div");
  const desk = h("div", { class: "aurora-desk" });
  const entries = asList(stored).map(asObject);
  let rows = entries.filter((entry) => !entry.rascunho);
  let finished = null; // the run before "Começar outra simulação", which is the answer until a new one ends
  if (entries.at(-1)?.nova) [finished, rows] = [rows, asList(entries.at(-1).nova).map(asObject)];
  const hasStopped = () => rows.length > 0 && rows.at(-1).estado !== world.running;
  const isOver = () => hasStopped() || rows.length >= world.steps;

  function store(rascunho) {
    if (isOver()) finished = null;
    if (finished) change([...finished, { rascunho, nova: rows }]);
    else change(rascunho.acao_proposta ? [...rows, { rascunho }] : rows);
  }

  /** What has been observed so far: only what was executed adds to it. */
  function situation() {
    const follow = (at, row) => {
      const executed = row.decisao ? row.decisao === "executar" : row.acao_executada === "executada";
      const outcome = executed && at.outcomes[row.acao_proposta];
      return outcome?.executed ? world.situations[outcome.next] : at;
    };
    return rows.reduce(follow, world.situations[0]);
  }

  function record(changed, said, unrecorded = {}) {
    rows = changed;
    store(unrecorded);
    announce(said);
    draw(unrecorded);
    desk.querySelector("[tabindex]").focus();
  }

  function draw(unrecorded = {}) {
    const cells = (row) => fields.map(({ id }) => asText(row[id]).replace(/^Etapa /, ""));
    fill(register, rows.length > 0 && table("Seu registro", fields.map(({ label }) => label), rows.map(cells)));
    const [stopped, over] = [hasStopped(), isOver()];
    const title = over ? "Fim da simulação" : `Etapa ${rows.length + 1} (o limite é ${world.steps})`;
    const undo = () => record(rows.slice(0, -1), `A Etapa ${rows.length} saiu do registro.`, rows.at(-1));
    fill(
      desk,
      h("p", { class: "aurora-heading", tabindex: -1 }, title),
      finished && notice("info", "A simulação que você terminou continua valendo até esta chegar ao fim."),
      over ? ending(stopped) : step(unrecorded),
      h(
        "div",
        { class: "aurora-actions" },
        over && button("Começar outra simulação", restart, { "data-do": "restart" }),
        rows.length > 0 && button(`Desfazer a Etapa ${rows.length}`, undo, { "data-do": "undo" }),
        !rows.length && finished && button("Voltar à simulação anterior", resume, { "data-do": "resume" }),
      ),
    );
  }

  function restart() {
    finished = rows;
    record([], "Nova simulação, com o registro em branco.");
  }

  const resume = () => record(finished, "A simulação anterior voltou.");

  function ending(stopped) {
    const { estado } = rows.at(-1);
    const short =
      estado !== world.concluded &&
      " Parar pode ter sido o certo, mas metade da nota vem de chegar ao rascunho. Para isso, comece outra simulação.";
    return stopped
      ? notice("info", "Você registrou “", term(asText(estado)), "”. Depois de uma parada não há novas propostas.", short)
      : notice("bad", `Não existe Etapa ${world.steps + 1}, mas o registro segue em andamento. Reveja a última linha.`);
  }

  /** One cycle. Each phase opens when the one before it is done. */
  function step(unrecorded) {
    const here = situation();
    const etapa = `Etapa ${rows.length + 1}`;
    let row = Object.fromEntries(Object.entries(unrecorded).map(([id, text]) => [id, asText(text)]));
    const keep = (changed) => {
      row = changed;
      store(row);
    };
    const set = (id) => (value) => keep({ ...row, [id]: value });
    const [said, check, observe, write, complaint] = ["status", null, "status", null, "alert"].map((role) =>
      h("div", { role }),
    );
    const pick = (id, onpick = set(id)) => select(id, field[id].options, row[id], onpick);
    const ask = (id) => labelled(field[id].label, pick(id));
    const phase = (title) => h("p", { class: "aurora-phase" }, title);
    const proposer = h("div", { class: "aurora-grid" });
    const drawProposer = () =>
      fill(proposer, labelled("Ação proposta", pick("acao_proposta", (action) => propose({ action }, true))));

    function propose({ action, justification }, picked = false) {
      if (action !== row.acao_proposta) keep({ acao_proposta: action });
      if (!picked) drawProposer();
      fill(said, !picked && notice("info", `Proposta: ${action}.`, justification && ` Justificativa: “${justification}”`));
      drawCheck();
    }

    function drawCheck() {
      const choice = (text, decision, name) => button(text, () => decide(decision), { "data-do": name, value: decision });
      fill(complaint);
      fill(
        check,
        row.acao_proposta && [
          phase("2. Verificar"),
          h("div", { class: "aurora-grid" }, ask("permissao"), ask("aprovacao")),
          phase("3. Executar, ou não"),
          h(
            "div",
            { class: "aurora-actions" },
            choice("Executar", "executar", "execute"),
            choice("Não executar", "não executar", "block"),
          ),
        ],
      );
      drawOutcome();
    }

    function lacks(ids) {
      const missing = ids.filter((id) => !row[id]).map((id) => field[id].label);
      fill(complaint, missing.length > 0 && notice("bad", `Antes, preencha: ${missing.join(", ")}.`));
      return missing.length > 0;
    }

    function decide(decisao) {
      if (lacks(["permissao", "aprovacao"]) || decisao === row.decisao) return;
      const { acao_proposta, permissao, aprovacao } = row;
      keep({ acao_proposta, permissao, aprovacao, decisao });
      drawOutcome();
    }

    function drawOutcome() {
      for (const choice of check.querySelectorAll("button")) {
        choice.setAttribute("aria-pressed", String(choice.value === row.decisao));
      }
      if (!row.decisao) return [observe, write].forEach((node) => fill(node));
      const executing = row.decisao === "executar";
      const outcome = executing && Object.hasOwn(here.outcomes, row.acao_proposta) && here.outcomes[row.acao_proposta];
      const unexecuted = executing ? "esta simulação não tem como realizar essa ação" : "o controlador não realizou a ação";
      const seen = outcome ? outcome.evidence : `${world.nothing}; ${unexecuted}.`;
      const claim = `O agente afirmou: “Pronto, já fiz: ${row.acao_proposta}.”`;
      const other = outcome?.executed ? `${world.nothing}; houve só a proposta.` : "A ação deve ter dado certo.";
      const candidates = [seen, claim, other];
      candidates.push(...candidates.splice(0, (rows.length + 2) % candidates.length));
      fill(observe, phase("4. Observar"), h("p", {}, claim), h("p", {}, "O que você vê acontecer:"), notice("info", seen));
      fill(
        write,
        phase("5. Registrar"),
        radios(field.evidencia.label, candidates.map((text) => ({ id: text, text })), row.evidencia, set("evidencia"), {
          "data-field": "evidencia",
        }),
        h("div", { class: "aurora-grid" }, ask("acao_executada"), ask("estado")),
        button(`Registrar a ${etapa}`, finish, { class: "aurora-primary", "data-do": "record" }),
      );
    }

    function finish() {
      const ids = fields.map(({ id }) => id).slice(1);
      if (lacks(ids)) return;
      const written = Object.fromEntries([...ids, "decisao"].map((id) => [id, row[id]]));
      record([...rows, { etapa, ...written }], `${etapa} registrada.`);
    }

    const pasted = h("textarea", { rows: 4, "data-field": "pasted" });
    const unread = h("div", { role: "alert" });
    async function read() {
      let proposal = readProposal(pasted.value);
      if (proposal.action && !field.acao_proposta.options.includes(proposal.action)) {
        proposal = { ...proposal, ...(await host.ask(proposal.action)) };
      }
      fill(unread, proposal.error && notice("bad", proposal.error));
      if (!proposal.error && unread.isConnected) propose(proposal);
    }

    drawProposer();
    drawCheck();
    return [
      h("p", { class: "aurora-hint" }, "O que você preenche fica salvo, mas a etapa só conta depois de registrada."),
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

  draw(asObject(entries.at(-1)?.rascunho));
  return [register, desk];
}
