// Resolves once the app has handled every press, Flutter has drawn the answer and nothing moves.
// It also waits until a new press would not be the second of a double tap.
async ({ followSeconds, gateSeconds }) => {
  const frame = () => new Promise(requestAnimationFrame);
  const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

  // An earlier release gives no signal, nor does an app behind its loading screen.
  const hasSignal = () => window.whenHandled && !document.getElementById("loading");
  const handled = async () => {
    let isHandled = false;
    if (hasSignal()) whenHandled().then(() => (isHandled = true));
    while (hasSignal() && !isHandled) await frame();
  };
  const layout = () => {
    const tree = document.querySelector("flt-semantics-host");
    const offsets = [...(tree?.querySelectorAll("flt-semantics") ?? [])].map((n) => n.scrollTop);
    return `${tree?.innerHTML} ${offsets}`;
  };

  const now = () => (performance.timeOrigin + performance.now()) / 1000;
  // Where the page's own record of presses is out of reach, the last may have been just now.
  const lastPress = typeof touches === "undefined" ? now() : (touches.at(-1)?.time ?? 0);
  const sincePress = Math.max(0, now() - lastPress);
  const gate = pause(Math.max(0, gateSeconds - sincePress) + 0.01);

  await handled();
  await pause(followSeconds); // the app's own delay before it shows another phone's change
  await handled();
  for (let frames = 0; frames < 3; frames++) await frame(); // once drawn, the app may scroll
  await handled();
  for (let stillFrames = 0, before = layout(); stillFrames < 3; ) {
    await frame();
    const after = layout();
    stillFrames = after === before ? stillFrames + 1 : 0;
    before = after;
  }
  await gate;
  return true;
}
