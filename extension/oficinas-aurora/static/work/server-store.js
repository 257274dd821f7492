// Notebooks as files, through the contents API of the student's Jupyter server.

const TIMEOUT_MS = 15_000;
const DOWN =
  "O programa do curso não respondeu. Se a janela dele foi fechada, abra o curso de novo, " +
  "sem fechar esta página.";
const REFUSED =
  "O programa do curso recusou o acesso. Confira se a pasta do curso permite gravação e, " +
  "sem fechar esta página, abra o endereço que ele mostra.";

export function serverStore(base, token) {
  const encode = (path) => path.split("/").map(encodeURIComponent).join("/");

  async function request(path, method, body) {
    const headers = { "X-XSRFToken": /\b_xsrf=([^;]*)/.exec(document.cookie)?.[1] ?? "" };
    if (token) headers.Authorization = `token ${token}`;
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const url = new URL(`api/contents/${encode(path)}`, base);
    const response = await fetch(url, { method, body, headers, signal, cache: "no-store" }).catch(
      () => Promise.reject(new Error(DOWN)),
    );
    if (response.status === 404 && method === "GET") return null;
    if ([401, 403].includes(response.status)) throw new Error(REFUSED);
    if ([424, 502, 503, 504].includes(response.status)) throw new Error(DOWN);
    const cause =
      method === "GET"
        ? `O arquivo ${path} está danificado ou não pôde ser lido.`
        : `Não foi possível gravar ${path}. O disco pode estar cheio.`;
    if (!response.ok) throw new Error(cause);
    return response.json().catch(() => Promise.reject(new Error(cause)));
  }

  async function course() {
    const options = { signal: AbortSignal.timeout(TIMEOUT_MS), cache: "no-store" };
    if (token) options.headers = { Authorization: `token ${token}` };
    return fetch(new URL("aurora/course.json", base), options)
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => Promise.reject(new Error(DOWN)));
  }

  return {
    course,
    student: async () => (await course()).student,
    home: new URL("aurora/", base).href,
    address: (path) => new URL(`notebooks/${encode(path)}`, base).href,
    read: async (path) => (await request(path, "GET"))?.content ?? null,
    async write(path, content) {
      await request(path, "PUT", JSON.stringify({ type: "notebook", format: "json", content }));
    },
  };
}
