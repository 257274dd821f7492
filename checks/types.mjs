// `tsc --checkJs`, less its complaints about the exempt files: it reports on every file that a
// checked one imports, and has no setting to leave one out.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** @type {string[]} */
const exempt = JSON.parse(readFileSync("checks/exempt.json", "utf8"));
const command = ["node_modules/typescript/bin/tsc", "--checkJs", "--pretty", "false"];
const tsc = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: 2 ** 26 });

const all = tsc.stdout.split(/\n(?=\S)/).filter((error) => error.trim());
const ours = all.filter((error) => !exempt.some((file) => error.startsWith(`${file}(`)));
const crashed = tsc.status !== 0 && all.length === 0;
process.stdout.write([...ours, tsc.stderr].join("\n"));
process.exitCode = ours.length || crashed ? 1 : 0;
