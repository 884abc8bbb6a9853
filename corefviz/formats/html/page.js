// Hovering lights a chain; a click keeps it lit, and further clicks in the list step through its mentions.
for (const article of document.querySelectorAll("article")) {
  let kept = null;
  let step = -1;
  const innermost = (event) => event.target.closest("[data-chains]")?.dataset.chains.split(" ").at(-1) ?? null;

  function light(chain, source) {
    for (const element of article.querySelectorAll(".lit, .current")) element.classList.remove("lit", "current");
    for (const element of article.querySelectorAll(`[data-chains~="${chain}"]`)) element.classList.add("lit");
    article.classList.toggle("following", chain !== null);
    article.style.setProperty("--followed", source.closest("[data-chains]")?.style.getPropertyValue("--hue"));
  }

  article.addEventListener("mouseover", (event) => kept === null && light(innermost(event), event.target));
  article.addEventListener("click", (event) => {
    const chain = innermost(event);
    step = chain === kept ? step : -1;
    light((kept = chain), event.target);
    if (!event.target.closest("button")) return;
    const ends = [...article.querySelectorAll("mark.lit > sub")].filter(
      (label) => parseInt(label.dataset.label) === Number(chain),
    );
    const mention = ends[++step % ends.length].parentElement;
    mention.classList.add("current");
    mention.scrollIntoView({ block: "center", behavior: "smooth" });
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && light((kept = null), article));
}
