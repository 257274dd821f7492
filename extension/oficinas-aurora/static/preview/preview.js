// On the static site, shows a lesson's text at once. The notebook takes its place when it opens.
// It imports nothing, since each import would wait in line behind the application.
(async () => {
  const path = new URLSearchParams(location.search).get("path") ?? "";
  const home = new URL("..", location.href);
  const page = document.createElement("div");
  page.id = "course-preview";
  page.innerHTML = `
    <header class="course-bar"><nav aria-label="Curso">
      <a class="course-button" href="../">← Início</a>
      <span class="course-kernel" role="status">Pode ir lendo: os exercícios estão a caminho.</span>
    </nav></header>
    <main tabindex="0" aria-label="Lição"><article></article></main>`;
  document.body.append(page);
  const [status, article] = page.querySelectorAll(".course-kernel, article");

  const known = /^([^/.][^/]*\/)*[^/.][^/]*\.ipynb$/.test(path) && !/[\\%?#]/.test(path);
  const address = new URL(`previews/${path.replace(/\.ipynb$/, ".html")}`, home);
  const response = known ? await fetch(address).catch(() => null) : { status: 404 };
  if (response?.status === 404) return location.replace(home);
  setTimeout(() => (status.textContent = "Está demorando. Confira a sua conexão."), 90_000);
  if (!response?.ok) return;

  const lesson = document.createElement("template");
  lesson.innerHTML = await response.text();
  const files = new URL("files/", home).href;
  for (const image of lesson.content.querySelectorAll("img")) {
    image.src = new URL(image.getAttribute("src"), files + path);
  }
  for (const link of lesson.content.querySelectorAll("a[href$='.ipynb']")) {
    const { href } = new URL(link.getAttribute("href"), files + path);
    if (href.startsWith(files)) link.href = `?path=${href.slice(files.length)}`;
  }
  article.append(lesson.content);
})();
