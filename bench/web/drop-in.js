// The same game, with one import changed.
import * as emberwake from "emberwake/melonjs";
import { gameWith } from "./melonjs.js";

await emberwake.loadSoftwareRenderer();

export default gameWith(emberwake);
