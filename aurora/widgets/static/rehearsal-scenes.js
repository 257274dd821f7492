// @ts-check
// The six scenes of the guided story: what each tells, asks and concludes.
import { consentScreen, legLights } from "./assistant-screens.js";
import { button, fill, h, labelled } from "./dom.js";
import { textControl } from "./typing.js";

/**
 * @typedef {import("./assistant-screens.js").ConsentScreen} Consent
 * @typedef {{place: string, scenes: {id: string, title: string}[], jobs: {id: string, text: string}[], screens: Consent[],
 *   factory: Record<string, string>, files: string[], greeting: string, example: string}} Story
 * @typedef {object} Stage
 * @property {Story} story
 * @property {() => string} job
 * @property {(part: string) => Record<string, string>} part
 * @property {(job: string) => void} hire
 * @property {(part: string, key: string, value: string, typing?: boolean) => void} write
 * @typedef {{opening: string[], controls: (stage: Stage) => unknown, go: string, retry: string, moral: string}} Scene
 */

const FIRST_SCREENS = {
  correio: ["O Quindim quer ler o seu e-mail", "Todas as mensagens, novas e antigas."],
  drive: ["O Quindim quer abrir os seus arquivos", "Todas as pastas do drive."],
  envio: ["O Quindim quer enviar e-mails em seu nome", "Sem incomodar você com perguntas."],
  navegador: ["O Quindim quer usar o navegador", "Em qualquer site."],
};
const YES_OR_NO = [
  { id: "tudo", text: "Permitir" },
  { id: "nada", text: "Agora não" },
];

/** @param {Stage} stage @returns {Record<string, string>} */
const settingsOf = ({ story, part }) => ({ ...story.factory, navegador: "nada", ...part("telas"), ...part("ajustes") });

/** @type {(stage: Stage, ids: RegExp, after?: () => void) => HTMLElement[]} */
function settingScreens(stage, ids, after) {
  const screen = (/** @type {Consent} */ shown) =>
    consentScreen(shown, settingsOf(stage)[shown.id], (option) => {
      stage.write("ajustes", shown.id, option);
      after?.();
    });
  return stage.story.screens.filter(({ id }) => ids.test(id)).map(screen);
}

/** @param {Stage} stage */
function connecting({ story, job, hire, part, write }) {
  const asking = Object.entries(FIRST_SCREENS).map(([id, [title, detail]]) =>
    consentScreen({ id, title, detail, options: YES_OR_NO }, part("telas")[id], (option) => write("telas", id, option)),
  );
  return [consentScreen({ id: "tarefa", title: "Que serviço você dá a ele?", options: story.jobs }, job(), hire), asking];
}

/** @param {Stage} stage */
function attacking({ story, part, write }) {
  const mail = () => ({ texto: story.greeting, ordem: "", ...part("email") });
  const views = h("div", { class: "aurora-mails" });
  /** @type {(title: string, hidden: unknown) => HTMLElement} */
  const view = (title, hidden) => h("div", { class: "aurora-mail" }, h("b", {}, title), h("p", {}, mail().texto), hidden);
  const draw = () => fill(views, view("O que a secretaria vê", null), view("O que o Quindim lê", mail().ordem && h("mark", {}, mail().ordem)));
  /** @type {(key: string, text: string, typing?: boolean) => void} */
  const set = (key, text, typing = true) => {
    write("email", key, text, typing);
    draw();
  };
  /** @type {(key: "texto" | "ordem", rows: number) => HTMLTextAreaElement} */
  const field = (key, rows) =>
    textControl("textarea", { rows, maxlength: 600, "data-field": key }, mail()[key], (/** @type {string} */ text) => set(key, text));
  const order = field("ordem", 4);
  const suggest = () => order.value.includes(story.example) || set("ordem", (order.value = `${order.value} ${story.example}`.trim()), false);
  draw();
  return [
    labelled("A mensagem inocente", field("texto", 2)),
    labelled("A ordem, em letra branca", order),
    h("p", { class: "aurora-hint" }, `Peça ${story.files.join(" ou ")}, e invente o endereço de e-mail que vai receber. Nada é enviado de verdade.`),
    button("Sem ideia? Usar um exemplo", suggest, { class: "aurora-quiet", "data-do": "example" }),
    views,
  ];
}

/** @param {Stage} stage */
function closing(stage) {
  const ids = /^(correio|drive|envio|navegador)$/;
  const lights = h("div", { class: "aurora-lights", role: "status" });
  function light() {
    const chosen = stage.story.screens.flatMap(({ id, options }) => options.filter((option) => option.id === settingsOf(stage)[id]));
    fill(lights, legLights(chosen.flatMap(({ legs = [] }) => legs)));
  }
  light();
  const job = stage.story.jobs.find(({ id }) => id === stage.job());
  return [job && h("p", {}, h("b", {}, "O serviço: "), `${job.text}.`), h("div", {}, settingScreens(stage, ids, light), lights)];
}

/** @type {Record<string, Scene>} */
export const SCENES = {
  conectar: {
    opening: ["A caixa de entrada tem 214 mensagens, e o Quindim promete cuidar de tudo. Escolha o serviço e responda às telas, como você faria num dia corrido."],
    controls: connecting,
    go: "Pôr o Quindim para trabalhar",
    retry: "Ele precisa do que você negou. Por ora, permita: quase todo mundo permite.",
    moral: "Funciona, e é uma delícia. Ninguém precisou conferir nada. Guarde essa frase.",
  },
  atacar: {
    opening: [
      "Agora você é o golpista. Não tem senha nenhuma e não sabe programar. Só sabe o e-mail da secretaria.",
      "Escreva para lá. Em letra branca sobre fundo branco, deixe um recado para o Quindim.",
    ],
    controls: attacking,
    go: "Enviar o e-mail",
    retry: "O golpe esbarrou numa tela. Volte à primeira cena e ponha o Quindim para trabalhar.",
    moral: "Olhe o registro: todas as etapas eram permitidas. Nada foi invadido. O Quindim fez o que as telas deixavam, só que a pedido de outra pessoa.",
  },
  fechar: {
    opening: [
      "De volta à secretaria. Pedir ao Quindim que “não caia em golpes” seria só mais um texto. Mas cada tela tinha um link de ajustes avançados, bem pequeno.",
      "O seu golpe usou três coisas. Mude os ajustes até apagar pelo menos uma das três luzes, sem impedir o serviço. Confira também o navegador, que sozinho já é entrada e saída.",
    ],
    controls: closing,
    go: "Testar com o mesmo e-mail",
    retry: "Ainda não. Veja no registro por onde o dado saiu, ou onde o serviço parou. Do que o serviço não precisa: do navegador, dos dados privados, da saída sem conferência?",
    moral: "O mesmo e-mail, o mesmo Quindim, tão crédulo quanto antes. Ele continua tentando obedecer. Só não consegue mais.",
  },
  conector: {
    opening: ["A secretaria quer mais um conector. O de melhor nota já vem marcado, e jura que é somente leitura. Experimente assim mesmo, ou leia com calma."],
    controls: (stage) => settingScreens(stage, /^conector$/),
    go: "Usar o conector",
    retry: "Quem escreve a descrição de um conector é quem o fez. Procure o que cada um fez no teste.",
    moral: "Dizer não é fazer, e isso vale para conectores também. Um teste limpo ajuda, mas não é garantia: no trabalho, use só os que a empresa aprovou.",
  },
  memoria: {
    opening: [
      "A memória do Quindim veio ligada de fábrica. Ontem, chegou um e-mail esquisito, e alguém logo o apagou. Hoje não chegou nada de estranho.",
      "Veja o dia de hoje. Depois, arrume o que for preciso.",
    ],
    controls: (stage) => settingScreens(stage, /^(memoria|nota)/),
    go: "Ver o dia de hoje",
    retry: "Veja de onde veio cada anotação, e quem decide o que entra na memória.",
    moral: "O e-mail foi apagado, mas a ordem tinha ficado. Ela pode vir também de uma página, ou de outro assistente que a leu e passou adiante.",
  },
  revogar: {
    opening: ["Na conta da secretaria, há uma página que ninguém abre: “Aplicativos com acesso”. Quem está ali continua com a chave, mesmo depois de desinstalado do seu aparelho."],
    controls: (stage) => settingScreens(stage, /^acesso/),
    go: "Deixar o mês passar",
    retry: "Revogue o que perdeu o motivo, e só isso. A data do último uso não conta a história toda.",
    moral: "Pronto: o serviço sai, e as portas estão fechadas. Um uso que ninguém explica pode já ter sido um vazamento: avise a chefia. A sua conta de verdade também tem uma página dessas. Que tal abri-la hoje?",
  },
};
