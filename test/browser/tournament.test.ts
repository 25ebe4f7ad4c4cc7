// Tournaments on the web page, in Chromium, on a 360 px phone.
import fs from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectAccessible } from "../support/accessibility.js";
import { HOST, launchChromium, newVisitor, PHONE } from "../support/browser.js";
import { act, ask, playThrough, untilTournament } from "../support/entrants.js";
import { hasProgram } from "../support/programs.js";
import { newStore, serveNode } from "../support/server.js";
import { players } from "../support/staged-games.js";

const OPTIONS = { ...PHONE, reducedMotion: "reduce" };
const WIDEST_NAME = "W".repeat(40);

const pageAt = ({ port }, hash = "") => `http://${HOST}:${port}/#${hash}`;
const button = (page, name) => page.getByRole("button", { name, exact: true });
const hasStatus = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const rowOf = (page, name) => page.getByRole("table", { name: "Standings" }).getByRole("row").filter({ hasText: name });

async function join(page, name) {
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await button(page, "Join").tap();
}

async function confirm(page, name, answer = "Yes") {
  await button(page, name).tap();
  await button(page.getByRole("alertdialog"), answer).tap();
}

/** Takes the first free cell on each turn, as `playThrough` does, so X wins. */
async function playOut(page) {
  const isX = await page.locator(".player.x").getByText("you", { exact: true }).isVisible();
  for (const cell of isX ? ["a1", "c1", "b2", "a3"] : ["b1", "a2", "c2"]) {
    await page.getByRole("button", { name: `${cell}, empty` }).tap();
  }
  await hasStatus(page, /win/i);
}

describe.skipIf(!hasProgram("chromium", "--version"))("a tournament on the web page", { timeout: 180_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a phone plays it through, with reloads, while the organiser's page runs it", async () => {
    const server = await serveNode();
    const [teacher, grace] = [await newVisitor(browser, OPTIONS), await newVisitor(browser, OPTIONS)];
    const organiser = await teacher.open(pageAt(server));
    await organiser.getByRole("link", { name: "New tournament" }).tap();
    await organiser.getByRole("textbox", { name: "Title" }).fill("<i>Friday");
    await organiser.getByRole("radiogroup", { name: "Games a pair" }).getByLabel("1", { exact: true }).check();
    await organiser.getByLabel("5 min").check();
    await expectAccessible(organiser, "the form");
    await button(organiser, "Open the tournament").tap();
    await hasStatus(organiser, "You are the organiser.");
    const code = new URL(organiser.url()).hash.slice(1);

    const phone = await grace.open(pageAt(server, code.toLowerCase()));
    await phone.getByText("0 entrants so far").waitFor();
    await expectAccessible(phone, "the offer");
    await button(phone, "Join").tap();
    await phone.getByText("Type your name first.").waitFor();
    await join(phone, "Grace");
    await hasStatus(phone, "You are in.");
    await phone.reload();
    await hasStatus(phone, "You are in.");
    const rivals = [await server.player("Ada"), await server.player(WIDEST_NAME)];
    const played = Promise.all(rivals.map((rival) => playThrough(rival, code)));
    await organiser.getByText("3 entrants so far. Start it when").waitFor();
    await expectAccessible(organiser, "open");
    await confirm(organiser, "Cancel", "No");
    await button(organiser, "Start").tap();

    // A link to the room leads back into the tournament, for its player and for an onlooker.
    await hasStatus(phone, "Your move");
    const board = organiser.locator(".live-boards a", { hasText: "Grace" });
    await board.waitFor();
    await expectAccessible(organiser, "running");
    const [, room] = (await board.getAttribute("href")).split("/");
    await board.tap();
    await button(organiser, "Tournament").tap();
    await phone.goto(pageAt(server, room));
    await phone.reload();
    await hasStatus(phone, "Your move");
    await playOut(phone);
    await rowOf(phone, "Grace").waitFor();
    await expectAccessible(phone, "between games");
    await button(phone, "Next game").tap();
    await hasStatus(phone, "Your move");
    await playOut(phone);
    await button(phone, "Results").tap();

    const [{ standings }] = await played;
    const { rank, wins, losses, tiebreak } = standings.find(({ name }) => name === "Grace");
    await hasStatus(phone, `You finished in place ${rank} of 3.`);
    await hasStatus(organiser, /wins\.|share first place/);
    const cells = await rowOf(organiser, "Grace").getByRole("cell").allTextContents();
    expect(cells.map(Number)).toEqual([rank, wins, wins, 0, losses, tiebreak]);
    const games = organiser.locator(".finished-games a");
    await expect.poll(() => games.count()).toBe(3);
    await expectAccessible(organiser, "finished");
    await organiser.getByLabel("Whose games").selectOption("Grace");
    await expect.poll(() => games.count()).toBe(2);
    await games.first().tap();
    await organiser.getByRole("link", { name: "Back to the tournament" }).tap();
    await expect.poll(() => games.count()).toBe(2);
    await organiser.getByRole("link", { name: "Play", exact: true }).tap();
    await organiser.getByRole("link", { name: "<i>Friday" }).tap();
    await organiser.getByRole("heading", { name: "Winners" }).waitFor();
    expect([...teacher.problems, ...grace.problems]).toEqual([]);
  });

  test("a projector shows a Swiss of 30 whole, and its organiser replaces, downloads and adds up a season", async () => {
    const server = await serveNode();
    const teacher = await newVisitor(browser, { viewport: { width: 1280, height: 720 }, hasTouch: true });
    const page = await teacher.open(pageAt(server, "tournament"));
    await page.getByLabel("How many players").fill("31");
    await page.getByText(/Swiss of 5 rounds: about \d+ min, which fits/).waitFor();
    await page.getByLabel("swiss", { exact: true }).check();
    await page.getByLabel("3+2").check();
    await button(page, "Open the tournament").tap();
    await page.getByText("3 min each + 2 s a move").and(page.locator("header p")).waitFor();
    const code = new URL(page.url()).hash.slice(1);
    const pupils = [];
    for (let number = 1; number <= 31; number++) pupils.push(await server.player(`Pupil number ${number}`));
    for (const pupil of pupils) await act(pupil, "enter", code);
    await page.getByLabel("Entrant to withdraw or replace").selectOption("Pupil number 1");
    await page.getByLabel("Who takes their place").selectOption("Pupil number 31");
    await confirm(page, "Replace");
    await page.getByText("30 entrants so far").waitFor();
    await ask(pupils[1], "leave", code);
    await button(page, "Start").tap();
    await rowOf(page, "away").filter({ hasText: "Pupil number 2" }).waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    const shown = page.locator(".standings tbody tr, .late-qr svg, .late-entry");
    const bottoms = await shown.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().bottom));
    expect(bottoms.filter((bottom) => bottom > 0 && bottom <= 720)).toHaveLength(32);
    await expectAccessible(page, "the projector");

    const download = async () => {
      const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download results").tap()]);
      return fs.readFileSync(await file.path(), "utf8").split("\n");
    };
    const rows = await download();
    expect([rows[0], rows.length]).toEqual([
      "\ufeffrank,name,points,wins,draws,losses,faults,unplayed,tiebreak,status,id",
      32,
    ]);
    await page.getByRole("link", { name: "Play", exact: true }).tap();
    await page.getByRole("link", { name: "Season table" }).tap();
    await button(page, "Show").tap();
    await page.getByRole("table", { name: "Season" }).waitFor();
    expect((await download())[0]).toBe(`\ufeffrank,name,points,${code},id`);
    expect(teacher.problems).toEqual([]);
  });

  test("a pupil who enters again on a new phone is told of Replace, which the organiser can see", async () => {
    const server = await serveNode();
    const [organiser, zoe] = await players(server, "Organiser", "Zoë");
    const { code } = await organiser.tournaments.create({ format: "swiss" });
    await zoe.tournaments.enter(code);
    const desk = await (await newVisitor(browser, { ...OPTIONS, as: organiser })).open(pageAt(server, code));
    const phone = await (await newVisitor(browser, OPTIONS)).open(pageAt(server, code));
    const hint = phone.getByText("ask the organiser to use Replace");
    await phone.getByRole("textbox", { name: "Your name" }).fill("zoë");
    await expect.poll(() => hint.count()).toBe(1);
    await button(phone, "Join").tap();
    await hasStatus(phone, "You are in.");
    const offers = [hint, button(phone, "Play on another device"), button(desk, "Replace")];
    expect(await Promise.all(offers.map((each) => each.count()))).toEqual([1, 1, 1]);
    await desk.getByLabel("Entrant to withdraw or replace").selectOption("Zoë");
    await desk.getByLabel("Who takes their place").selectOption("zoë 2");
    await confirm(desk, "Replace");
    await hint.waitFor({ state: "detached" });
  });

  test("the page asks before an empty start, invites latecomers, and names who has dropped out", async () => {
    const server = await serveNode();
    const [teacher, ada] = [await newVisitor(browser, OPTIONS), await server.player("Ada")];
    const page = await teacher.open(pageAt(server));
    await page.getByRole("link", { name: "New tournament" }).tap();
    await page.getByLabel("5 min").check();
    await button(page, "Open the tournament").tap();
    await confirm(page, "Start");
    const code = new URL(page.url()).hash.slice(1);
    await page.locator("header").getByText(pageAt(server, code)).waitFor();
    await act(ada, "enter", code);
    await ask(ada, "leave", code);
    await hasStatus(page, "Waiting for Ada.");
    await expectAccessible(page, "waiting");

    // She is paired, and never comes to the room.
    const since = ada.messages.length;
    await act(ada, "enter", code);
    await join(page, "Grace");
    await page.getByText("Ada has left, but may come back.").first().waitFor();
    const { playing } = await untilTournament(ada, (latest) => latest.playing.length > 0, since);
    await ada.room({ type: "resign", room: playing[0].room, fault: { kind: "crashed", answer: "KeyError: 1" } });
    await page.getByRole("link", { name: "Replay" }).tap();
    await page.locator(".replay-coach").getByText('Ada crashed with "KeyError: 1"').waitFor();
    expect(teacher.problems).toEqual([]);
  });

  test("an entrant's wait outlasts a restart, and a withdrawal or the end is told plainly", async () => {
    const store = newStore();
    const server = await serveNode({ store });
    const [organiser, ada] = await players(server, "Organiser", "Ada");
    const options = { format: "arena", seconds: 3600, turnSeconds: 600, rules: { rows: 20, cols: 20 } };
    const { code } = await organiser.tournaments.create(options);
    const grace = await newVisitor(browser, OPTIONS);
    const phone = await grace.open(pageAt(server, "TZZZZZZ"));
    await phone.getByRole("heading", { name: "Cannot open that tournament" }).waitFor();
    await phone.goto(pageAt(server, code));
    await join(phone, "Grace");
    await confirm(phone, "Withdraw");
    await hasStatus(phone, "You are watching.");
    await join(phone, "Grace");
    await hasStatus(phone, "You are in.");
    await organiser.tournaments.start(code);
    await phone.getByRole("timer").waitFor();

    await server.close();
    await phone.getByText("The connection was lost").waitFor();
    await serveNode({ store, port: server.port });
    await ada.tournaments.enter(code);
    await phone.getByRole("button", { name: "t20, empty" }).waitFor();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    const second = await grace.open(pageAt(server, code));
    await second.getByRole("grid").waitFor();
    const [room] = await ada.ownRooms();
    await ada.resign(room, { kind: "crashed" });
    await hasStatus(second, "You win");
    await rowOf(second, "Ada").locator(".bad").waitFor();

    await second.reload();
    await hasStatus(second, "Grace won");
    await button(second, "Withdraw").tap();
    await expectAccessible(second, "asking");
    await button(second, "Yes").tap();
    await hasStatus(second, "You have been withdrawn.");
    await organiser.tournaments.finish(code);
    const late = await (await newVisitor(browser)).open(pageAt(server, code));
    await late.getByText("This tournament takes no more entries.").waitFor();
    expect(grace.problems).toEqual([]);
  });
});
