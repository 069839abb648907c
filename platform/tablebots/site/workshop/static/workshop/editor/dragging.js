// Dragging a card from the tray onto the table, with a mouse, a pen or a finger.

const START_PIXELS = 8;

export function allowDragging(tray, drop) {
  tray.addEventListener("pointerdown", (down) => {
    const button = down.target.closest("[data-lay], [data-numbers], [data-loose]");
    if (!button || button.disabled || down.button) return;
    const listening = new AbortController();
    const on = (type, handler) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && handler(event), {
        signal: listening.signal,
      });
    let ghost, target;

    const end = () => {
      listening.abort();
      ghost?.remove();
      target?.classList.remove("target");
    };
    on("pointermove", ({ clientX: x, clientY: y }) => {
      if (!ghost && Math.hypot(x - down.clientX, y - down.clientY) < START_PIXELS) return;
      ghost ??= document.body.appendChild(Object.assign(document.createElement("div"), { className: "ghost" }));
      if (!ghost.firstChild) ghost.append(button.cloneNode(true));
      Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
      target?.classList.remove("target");
      target = document.elementFromPoint(x, y)?.closest(".spot");
      target?.classList.add("target");
    });
    on("pointerup", () => {
      end();
      if (target) drop(button, target.dataset.id);
    });
    on("pointercancel", end);
  });
}
