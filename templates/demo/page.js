// The address ends in #KING-TURN, both counted from 1.
const copyOf = (id) => document.getElementById(id).content.cloneNode(true);

function fit(frame) {
  const height = frame.contentDocument?.documentElement?.offsetHeight;
  if (height) frame.style.height = `${height + 1}px`;
}

function show() {
  const asked = location.hash.slice(1);
  const [king, turn] = (document.getElementById(`turn-${asked}`) ? asked : "1-1").split("-");
  const phases = document.getElementById("phases");
  phases.replaceChildren(copyOf(`phases-${king}`));
  phases.children[turn - 1].ariaCurrent = "page";
  document.querySelectorAll("#kings a").forEach((tab, index) => {
    const turns = document.getElementById(`phases-${index + 1}`).content.children.length;
    tab.href = `#${index + 1}-${Math.min(turn, turns)}`;
    tab.ariaCurrent = index + 1 === Number(king) ? "page" : null;
  });
  document.querySelector("main").replaceChildren(copyOf(`turn-${king}-${turn}`));
  document.querySelectorAll("iframe").forEach((frame) => frame.addEventListener("load", () => fit(frame)));
}

addEventListener("hashchange", show);
addEventListener("resize", () => document.querySelectorAll("iframe").forEach(fit));
show();
