import { throwConfetti } from "../site/confetti.js";

throwConfetti();
