// The live view of `{% upload %}`. Browsers lend their camera only to HTTPS pages and to localhost.

import { bringIntoView, showFault } from "./in_view.js";

const DETAIL = { width: { ideal: 2560 }, height: { ideal: 1920 } }; // Unasked, a webcam gives 640 × 480.
const JPEG_QUALITY = 0.92;

const stop = (stream) => stream?.getTracks().forEach((track) => void track.stop());

// Hands each photo to `upload.choose`, and holds the camera only while its view is on the screen.
export class LiveCamera {
  #stream = null;
  #asking = null;
  #cameras = [];

  constructor(upload) {
    this.upload = upload;
    for (const name of ["opener", "live", "shutter", "other", "closer"]) {
      this[name] = upload.querySelector(`[data-${name}]`);
    }
    this.video = this.live.querySelector("video");
    upload.classList.add("has-camera");
    this.opener.hidden = false;
    this.opener.addEventListener("click", () => this.#open({ facingMode: "environment" }));
    this.shutter.addEventListener("click", () => this.#shoot());
    this.other.addEventListener("click", () => this.#openNext());
    this.closer.addEventListener("click", () => this.#leave());
    this.video.addEventListener("resize", () => bringIntoView(this.live, this.shutter));
    document.addEventListener("visibilitychange", () => document.hidden && this.close());
    addEventListener("pagehide", () => this.close());
  }

  close() {
    stop(this.#stream);
    this.#stream = this.#asking = this.video.srcObject = null;
    this.#show(false);
  }

  #show(isLive) {
    this.live.hidden = !isLive;
    this.upload.classList.toggle("filming", isLive);
  }

  #leave(fault) {
    this.close();
    this.opener.focus();
    showFault(this.upload.fault, fault);
  }

  async #open(which) {
    if (this.upload.sending) return;
    this.close(); // A phone runs one camera at a time.
    this.#show(true);
    showFault(this.upload.fault, "");
    this.shutter.focus();
    const asking = navigator.mediaDevices.getUserMedia({ video: { ...DETAIL, ...which } });
    this.#asking = asking;
    const { refused, missing } = this.live.dataset;
    try {
      const stream = await asking;
      if (this.#asking !== asking) return stop(stream); // It was closed while the browser asked.
      this.#stream = this.video.srcObject = stream;
      stream.getTracks()[0].addEventListener("ended", () => this.#leave(missing));
      this.#cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
      this.other.hidden = this.#cameras.length < 2;
    } catch (error) {
      if (this.#asking === asking) this.#leave(error.name === "NotAllowedError" ? refused : missing);
    }
  }

  #openNext() {
    const now = this.#stream?.getTracks()[0].getSettings().deviceId;
    const next = (this.#cameras.findIndex(({ deviceId }) => deviceId === now) + 1) % this.#cameras.length;
    this.#open({ deviceId: { exact: this.#cameras[next].deviceId } });
  }

  #shoot() {
    if (this.video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: this.video.videoWidth, height: this.video.videoHeight });
    canvas.getContext("2d").drawImage(this.video, 0, 0);
    this.close();
    const choose = (blob) => this.upload.choose(new File([blob], this.live.dataset.name, { type: blob.type }));
    canvas.toBlob(choose, "image/jpeg", JPEG_QUALITY);
  }
}
