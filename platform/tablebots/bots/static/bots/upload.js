// Takes a photo from the camera, a file, a drop or a paste, and sends it with a progress bar.
// Without this script, the form still works with its two file inputs.

const form = document.querySelector("#upload");
const [preview, caption, error, progress, send] = [".preview", ".chosen", ".upload-error", "progress", ".send"].map(
  (selector) => form.querySelector(selector),
);
let photo = null;

function complain(message) {
  error.textContent = message;
  error.hidden = !message;
}

function choose(file) {
  if (!file) return;
  if (file.size > Number(form.dataset.mostBytes)) return complain(form.dataset.tooBig);
  photo = file;
  complain("");
  caption.textContent = file.name;
  URL.revokeObjectURL(preview.src);
  preview.hidden = true; // It stays hidden for files that the browser can't show, such as HEIC.
  preview.src = URL.createObjectURL(file);
  send.hidden = false;
  form.querySelector(".camera").classList.remove("primary");
  send.focus();
}

function upload() {
  const body = new FormData(form);
  body.set("photo", photo);
  const request = new XMLHttpRequest(); // fetch() doesn't report upload progress.
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  request.onloadend = () => {
    if (request.status === 200 && request.responseURL !== form.action.split("#")[0]) {
      return location.assign(request.responseURL);
    }
    const reasons = [...(request.response?.querySelectorAll('[role="alert"]:not([hidden])') ?? [])];
    complain(reasons.map((reason) => reason.textContent).join(" ") || form.dataset.offline);
    setSending(false);
  };
  complain("");
  setSending(true);
  request.send(body);
}

function setSending(sending) {
  progress.value = 0;
  progress.hidden = !sending;
  send.disabled = sending;
}

send.hidden = true; // Until there is a photo to send.
preview.addEventListener("load", () => (preview.hidden = false));
for (const input of form.querySelectorAll('[type="file"]')) {
  const take = () => {
    choose(input.files[0]);
    input.value = ""; // So that a sample or typed text is not sent along with a photo.
  };
  input.addEventListener("change", take);
  take(); // One may have been picked before this script arrived.
}
document.addEventListener("paste", (event) => choose(event.clipboardData.files[0]));
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  form.classList.remove("dragging");
  choose(event.dataTransfer.files[0]);
});
form.addEventListener("submit", (event) => {
  if (!photo || event.submitter?.name) return;
  event.preventDefault();
  upload();
});
addEventListener("pageshow", () => setSending(false));
