"use strict";
// Set before the posts are parsed, so that the browser never lays out more than one page of them.
document.documentElement.classList.add("paged");

document.addEventListener("DOMContentLoaded", () => {
  const PAGE = 100;
  const byId = (id) => document.getElementById(id);
  const form = byId("filters");
  const pages = byId("page");
  const posts = Array.from(byId("posts").children);
  let texts = null;
  let matching = [];
  let shown = [];

  function filter() {
    const { player, deed, stunt, words, unsure, dice } = Object.fromEntries(new FormData(form));
    const stuntPattern = new RegExp(stunt);
    const wanted = words.trim().toLowerCase();
    if (wanted) texts ??= posts.map((post) => post.querySelector(".text").textContent.toLowerCase());
    matching = posts.filter(
      (post, at) =>
        (dice || !post.classList.contains("bot")) &&
        (!player || post.dataset.player === player) &&
        (!deed || post.dataset.action === deed) &&
        (!stunt || stuntPattern.test(post.dataset.stunt ?? "")) &&
        (!unsure || "unsure" in post.dataset) &&
        (!wanted || texts[at].includes(wanted)),
    );
    const count = Math.ceil(matching.length / PAGE);
    pages.replaceChildren(...Array.from({ length: count }, (_, at) => new Option(`Page ${at + 1} of ${count}`)));
    byId("pages").hidden = count < 2;
    byId("count").value = matching.length === 1 ? "1 post" : `${matching.length.toLocaleString("en")} posts`;
    show(0);
  }

  function show(page) {
    for (const post of shown) post.classList.remove("shown");
    shown = matching.slice(page * PAGE, (page + 1) * PAGE);
    for (const post of shown) post.classList.add("shown");
    pages.selectedIndex = page;
    byId("earlier").disabled = page === 0;
    byId("later").disabled = page >= pages.length - 1;
  }

  function turnTo(page) {
    show(page);
    byId("thread").scrollIntoView();
  }

  function reveal(hash) {
    const post = byId(hash.slice(1));
    if (!posts.includes(post)) return;
    form.reset();
    form.elements.dice.checked = post.classList.contains("bot");
    filter();
    show(Math.floor(matching.indexOf(post) / PAGE));
    post.scrollIntoView();
  }

  form.addEventListener("input", () => {
    filter();
    if (byId("thread").getBoundingClientRect().top < 0) turnTo(0);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  pages.addEventListener("change", () => turnTo(pages.selectedIndex));
  byId("earlier").addEventListener("click", () => turnTo(pages.selectedIndex - 1));
  byId("later").addEventListener("click", () => turnTo(pages.selectedIndex + 1));
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));
  window.addEventListener("hashchange", () => reveal(location.hash));
  filter();
  reveal(location.hash);
});
