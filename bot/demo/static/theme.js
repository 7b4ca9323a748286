// The switch between light and dark. Until it is pressed, the page follows the system.

const button = document.getElementById("theme");
const systemIsLight = matchMedia("(prefers-color-scheme: light)");

const isLight = () => (localStorage.theme ? localStorage.theme === "light" : systemIsLight.matches);

function show() {
  document.documentElement.style.colorScheme = localStorage.theme ?? "";
  button.textContent = isLight() ? "🌙" : "☀️";
  button.ariaLabel = button.title = isLight() ? "Dark theme" : "Light theme";
}

button.onclick = () => {
  localStorage.theme = isLight() ? "dark" : "light";
  show();
};
systemIsLight.onchange = show;
addEventListener("storage", show); // another tab has switched
show();
