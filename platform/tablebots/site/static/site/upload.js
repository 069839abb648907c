// `{% upload %}`: takes a file from the camera, a picker, a drop or a paste, and sends it with a progress bar.
// Without this script, the form still works with its plain file inputs.

import { LiveCamera } from "./camera.js";
import { bringIntoView, showFault } from "./in_view.js";
import { send } from "./network.js";

const PATIENCE_MS = 45000; // A phone reports its last byte sent long before a slow network has delivered it.
const withoutFragment = (url) => url.split("#")[0];

class FileUpload extends HTMLElement {
  file = null;

  connectedCallback() {
    const part = (name) => this.querySelector(`[data-${name}]`);
    for (const name of ["preview", "caption", "fault", "progress", "button", "discard"]) this[name] = part(name);
    this.inputs = [...this.querySelectorAll('[type="file"]')];
    this.form = this.closest("form");
    this.hint = this.caption.textContent;

    if (part("live") && navigator.mediaDevices) this.camera = new LiveCamera(this);
    this.preview?.addEventListener("load", () => this.#showPreview());
    this.discard?.addEventListener("click", () => this.choose(null));
    this.form.addEventListener("submit", (event) => {
      if (!this.file || !this.button || (event.submitter ?? document.activeElement).matches("button[name]")) return;
      event.preventDefault();
      this.#send();
    });
    this.#draw();
    for (const input of this.inputs) {
      // An empty choice means that the picker was cancelled, and Chrome has then emptied the input.
      const take = () => (input.files[0] ? this.choose(input.files[0]) : this.#attach());
      input.addEventListener("change", take);
      take(); // One may have been picked before this script arrived.
    }
  }

  disconnectedCallback() {
    this.camera?.close();
  }

  choose(file) {
    const tooBig = file?.size > Number(this.dataset.mostBytes);
    if (this.sending) return this.#attach();
    this.camera?.close();
    this.file = tooBig ? null : file;
    this.#attach();
    this.#draw();
    if (this.preview) {
      URL.revokeObjectURL(this.preview.src);
      this.preview.hidden = true; // It stays hidden for files that the browser can't show, such as HEIC.
      if (this.file) this.preview.src = URL.createObjectURL(file);
    }
    showFault(this.fault, tooBig ? this.dataset.tooBig : "");
    if (!this.file) return;
    if ("atOnce" in this.dataset) return this.button.click();
    this.button?.focus({ preventScroll: true });
    bringIntoView(this, this.button);
  }

  // With a button of its own it sends the file itself, so that the form's other buttons don't send it along.
  #attach() {
    const chosen = new DataTransfer();
    if (this.file && !this.button) chosen.items.add(this.file);
    for (const input of this.inputs) input.files = chosen.files;
  }

  #showPreview() {
    this.preview.hidden = false;
    bringIntoView(this, this.button, this.fault);
  }

  #draw() {
    this.classList.toggle("chosen", Boolean(this.file));
    this.caption.textContent = this.sending ? this.dataset.sending : (this.file?.name ?? this.hint);
    if (this.discard) this.discard.hidden = !this.file;
    if (!this.button) return;
    this.button.hidden = !this.file;
    this.button.setAttribute("aria-disabled", Boolean(this.sending)); // Truly disabled, it would lose the focus.
    Object.assign(this.progress, { hidden: !this.sending, value: 0 });
  }

  setSending(sending) {
    this.sending = sending;
    this.#draw();
  }

  async #send() {
    if (this.sending) return;
    const fields = new FormData(this.form);
    fields.set(this.inputs[0].name, this.file);
    showFault(this.fault, "");
    this.setSending(true);
    bringIntoView(this.button, this.progress);
    const onProgress = (share) => (this.progress.value = share);
    const answer = await send(this.form.action, fields, { onProgress, patienceMs: PATIENCE_MS });

    // A refused form comes back as this page again, with the reasons on it.
    const isHere = [this.form.action, location.href].map(withoutFragment).includes(answer.url);
    const reasons = isHere ? [...answer.page.querySelectorAll('main [role="alert"]:not([hidden])')] : [];
    if (answer.ok && !reasons.length) return location.assign(answer.url);
    const said = answer.ok ? reasons.map((reason) => reason.textContent).join(" ") : answer.detail;
    this.setSending(false);
    showFault(this.fault, answer.trouble === "unreachable" ? this.dataset.lost : said);
  }
}
customElements.define("file-upload", FileUpload);

// A file may be dropped or pasted anywhere on the page.
const nearest = (event) => event.target.closest?.("file-upload") ?? document.querySelector("file-upload");

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // Word and Excel put a picture of the copied text beside the text.
  const isTyping = types.includes("text/plain") && event.target.matches?.("input, textarea");
  if (files.length && !isTyping) nearest(event)?.choose(files[0]);
});
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  nearest(event)?.classList.add("dragging");
});
for (const name of ["dragleave", "drop"]) {
  document.addEventListener(name, () => document.querySelector("file-upload.dragging")?.classList.remove("dragging"));
}
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  nearest(event)?.choose(event.dataTransfer.files[0]);
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const upload of document.querySelectorAll("file-upload")) upload.setSending(false);
});
