// Throws confetti for a win, and vibrates for a key. The page does both, so they hold up no tap.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
facts.reducedMotion = stillness.matches;
stillness.addEventListener("change", () => sendFacts({ reducedMotion: stillness.matches }));

facts.vibrates = Boolean(navigator.vibrate) && navigator.maxTouchPoints > 0;
fromApp.vibrate = (milliseconds) => navigator.vibrate?.(milliseconds);

fromApp.celebrate = (colors) => {
  if (stillness.matches) return;
  const shower = Object.assign(document.createElement("div"), { id: "confetti", ariaHidden: true });
  const between = (least, most) => least + Math.random() * (most - least);
  const falls = Array.from({ length: 48 }, (_, number) => {
    const piece = shower.appendChild(document.createElement("i"));
    piece.style.cssText = `left: ${between(0, 100)}%; background: ${colors[number % colors.length]}`;
    const end = `translate(${between(-60, 60)}px, ${between(45, 75)}vh) rotate(${between(-720, 720)}deg)`;
    const timing = { duration: between(1100, 1700), delay: between(0, 350), easing: "ease-in" };
    return piece.animate({ opacity: [1, 1, 0], transform: ["none", end] }, timing).finished;
  });
  document.body.append(shower);
  Promise.allSettled(falls).then(() => shower.remove());
};
