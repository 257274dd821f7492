// What the page was built with. Its address may change later, so `baseUrl` is made absolute now.
const data = JSON.parse(document.getElementById("course-data")?.textContent ?? "");

/** @type {import("../work/course.js").Course} */
export const course = data.course;

/**
 * @type {{auroraStudent: string, auroraEdition: string, task: string, lms: boolean, baseUrl: string, build: string,
 *   folders: Record<string, string>, files: Record<string, number>}}
 */
export const config = { ...data.config, baseUrl: new URL(data.config.baseUrl, location.href).href };
