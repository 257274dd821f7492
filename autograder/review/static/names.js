// "Ocultar nomes". The choice is a cookie, so that the next page arrives with no name showing.

const box = document.querySelector("#nameless");
if (box instanceof HTMLInputElement) {
  box.checked = document.documentElement.classList.contains("nameless");
  box.addEventListener("change", () => {
    document.documentElement.classList.toggle("nameless", box.checked);
    document.cookie = `aurora-nameless=${Number(box.checked)}; path=/; max-age=31536000; samesite=strict`;
  });
}
