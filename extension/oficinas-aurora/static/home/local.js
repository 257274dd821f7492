// The start page on a student's own server, where it is a page by itself.
import { startHome } from "./home.js";

startHome();
