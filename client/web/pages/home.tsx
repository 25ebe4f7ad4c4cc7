import { type GameSnapshot, OPPONENTS, type RoomSnapshot } from "@tictactoe/shared/protocol";
import { GameState } from "@tictactoe/shared/rules";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client } from "../../api/client.js";
import {
  aboutLevel,
  beatenOf,
  boardSettings,
  levelNumberOf,
  RULES,
  settingsOf,
  WAYS_TO_PLAY,
} from "../../text/choices.js";
import { localTime } from "../../text/history.js";
import { moveCountOf } from "../../text/lobby.js";
import { timingNameOf } from "../../text/phrases.js";
import { boardNameOf } from "../../text/room.js";
import { opponentOf, turnOf } from "../../text/viewpoint.js";
import { type Choices, pickersFor, roomOptionsFor, rulesFor, type Timing } from "../../view-models/choices.js";
import { levelsBeaten, loadRecord } from "../../view-models/history.js";
import {
  isSameServer,
  pageUrlOf,
  readInvitation,
  readPlayerSecret,
  replayLink,
  roomLink,
} from "../../view-models/links.js";
import { pollOwnRooms } from "../../view-models/lobby.js";
import { mayResume, ownSymbols, symbolToPlay, type Viewpoint } from "../../view-models/viewpoint.js";
import { MiniBoard } from "../board/picture.js";
import { ActionButtons, usePerformer } from "../parts/actions.js";
import { NameField, Options } from "../parts/fields.js";
import { OtherDevice } from "../parts/invitation.js";
import { Failure, Notice } from "../parts/notices.js";
import { type PageProps, useLoaded, useTitle } from "../shell/page.js";
import type { Profile } from "../shell/profile.js";

const cells = (text: string): [number, number][] => text.split(" ").map(([row, col]) => [Number(row), Number(col)]);

const PICTURED_GAME: GameSnapshot = {
  id: "",
  board: ["XO.", ".XO", "..X"],
  moves: cells("11 01 00 12 22"),
  state: GameState.X_WON,
  turn: null,
  line: cells("00 11 22"),
};

/** Every way into a game, and the rules. */
export function HomePage(props: PageProps): JSX.Element {
  useTitle();
  return (
    <div class="home">
      <div class="hero">
        <div>
          <h1>Your move.</h1>
          <p class="dim">Three in a row, five in a row, or Ultimate. No sign-up.</p>
        </div>
        <MiniBoard game={PICTURED_GAME} label="A game that X has won" />
      </div>
      <UnfinishedGames {...props} />
      <NewGame {...props} />
      <JoinForm client={props.client} />
      <Tournaments profile={props.profile} />
      <Player {...props} />
      <section class="rules stack">
        <h2>Rules</h2>
        <div class="list">
          {RULES.map(({ heading, paragraphs }) => (
            <details key={heading} name="rules">
              <summary>{heading}</summary>
              {paragraphs.map((text) => (
                <p key={text}>{text}</p>
              ))}
            </details>
          ))}
        </div>
      </section>
    </div>
  );
}

const SYMBOL_NAMES: Record<Choices["symbol"], string> = { X: "X, first", O: "O, second", random: "either" };

/** The settings for the next game, and a button for each kind of opponent. */
function NewGame(props: PageProps): JSX.Element {
  const { client, profile } = props;
  const performer = usePerformer(props);
  const { choices } = profile;
  const rules = rulesFor(choices);
  const beaten = levelsBeaten(useLoaded(() => loadRecord(client), [client]).value ?? [], rules);
  const choose = (changes: Partial<Choices>): void => profile.update({ choices: { ...choices, ...changes } });
  const { level, timing, symbol } = pickersFor(choices, choose);
  return (
    <form class="new-game card stack" aria-label="New game" onSubmit={(event) => event.preventDefault()}>
      {boardSettings(choices, choose).map((setting) => (
        <Options key={setting.label} {...setting} />
      ))}
      <Options
        {...level}
        label="Level"
        // With classic last, the ten stay in one row on a phone.
        values={level.values.sort((a, b) => Number(a === "classic") - Number(b === "classic"))}
        nameOf={(each) => (
          <data class={beaten.includes(each) ? "beaten" : undefined} value={each}>
            {levelNumberOf(each)}
          </data>
        )}
        about={`${aboutLevel(level.chosen)} ${beatenOf(beaten, rules)}`}
      />
      <Options<Timing> {...timing} label="Clock" nameOf={timingNameOf} />
      <Options {...symbol} label="You are" nameOf={(each) => SYMBOL_NAMES[each]} />
      <NameField key={profile.token} profile={profile} />
      <label class="unlisted dim">
        <input
          type="checkbox"
          checked={choices.isUnlisted === true}
          onChange={({ currentTarget }) => choose({ isUnlisted: currentTarget.checked || undefined })}
        />
        Keep a game with a friend unlisted
      </label>
      <div class="ways" aria-busy={performer.isBusy}>
        {OPPONENTS.map((opponent) => {
          const options = roomOptionsFor(choices, opponent);
          return (
            <button
              key={opponent}
              type="button"
              class={opponent === "computer" ? "primary" : undefined}
              onClick={performer.starter(options)}
            >
              {WAYS_TO_PLAY[opponent]} <small>{settingsOf(options, rules)}</small>
            </button>
          );
        })}
      </div>
      <Failure>{performer.failure}</Failure>
    </form>
  );
}

/** Opens what a code or a pasted invitation names: here, or on the page of the server that it names. */
function JoinForm({ client }: { readonly client: Client }): JSX.Element {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<string>();
  const open = (event: Event): void => {
    event.preventDefault();
    const invitation = readInvitation(text);
    setFailure(invitation ? undefined : "That is neither a link nor a code. A code has six letters and digits.");
    if (!invitation) return;
    const { server = client.url } = invitation;
    const page = isSameServer(server, client.url) ? location.pathname + location.search : pageUrlOf({ url: server });
    location.assign(
      invitation.action === "replay" ? replayLink(page, invitation.gameId) : roomLink(page, invitation.code),
    );
  };
  return (
    <form class="join stack" onSubmit={open}>
      <h2>Invited?</h2>
      <div class="link-box">
        <input
          type="text"
          aria-label="Code or link"
          placeholder="Code or link"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <button type="submit">Open</button>
      </div>
      <Failure>{failure}</Failure>
    </form>
  );
}

/** The games that the player can go back to; nothing if there are none. */
function UnfinishedGames(props: PageProps): JSX.Element | null {
  const { client } = props;
  const [rooms, setRooms] = useState<RoomSnapshot[]>([]);
  useEffect(() => pollOwnRooms(client, setRooms), [client]);
  const seats = rooms.map((room) => ({ room, playerId: client.player.id })).filter(mayResume);
  const performer = usePerformer(props);
  const discard = async (room: RoomSnapshot): Promise<void> => {
    await client.discard(room);
    setRooms((all) => all.filter(({ code }) => code !== room.code));
  };
  if (seats.length === 0) return null;
  return (
    <section class="unfinished stack">
      <h2>Unfinished games</h2>
      <ul class="list">
        {seats.map((seat) => (
          <li key={seat.room.code}>
            <a href={`#${seat.room.code}`}>
              <span>
                <b>{opponentOf(seat)}</b> <small class="facts dim">{factsOf(seat.room)}</small>
              </span>{" "}
              <span class={`turn mono ${symbolToPlay(seat) ? "good" : "dim"}`}>{turnOf(seat)}</span>
            </a>
            {mayDiscard(seat) && (
              <button type="button" class="quiet" onClick={() => performer.run(() => discard(seat.room))}>
                Discard
              </button>
            )}
          </li>
        ))}
      </ul>
      <Failure>{performer.failure}</Failure>
    </section>
  );
}

function factsOf({ rules, game, updatedAt }: RoomSnapshot): string {
  return [updatedAt && localTime(new Date(updatedAt)), boardNameOf(rules), game && moveCountOf(game)]
    .filter(Boolean)
    .join(" · ");
}

/** Whether the player has made no move in a game that is not a tournament's, and no clock runs against a person. */
function mayDiscard(seat: Viewpoint): boolean {
  const { game, tournament, opponent } = seat.room;
  if (game?.turnEndsInMs !== undefined && !game.awaited && (opponent === "friend" || opponent === "anyone"))
    return false;
  return !tournament && (game?.moves.length ?? 0) <= (ownSymbols(seat).includes("X") ? 0 : 1);
}

/** The ways to take this player to another device, and to hand this device to somebody else. */
function Player(props: PageProps): JSX.Element {
  const { profile } = props;
  const name = profile.shownName;
  const text = `Forget ${name}, with their games and tournaments? Only their link from "Play on another device" brings them back.`;
  const question = { text, yes: "forget", no: "stay" };
  const forget = { id: "new-player", label: "Be a new player", question, run: async () => profile.become() };
  return (
    <section class="stack">
      <h2>
        Playing as <bdi>{name}</bdi>
      </h2>
      <OtherDevice key={profile.token} {...props} />
      <ActionButtons actions={[forget]} performer={usePerformer(props)} />
    </section>
  );
}

/** The tournaments that the visitor organises or has entered, and the way to open one. */
function Tournaments({ profile: { tournaments } }: { readonly profile: Profile }): JSX.Element {
  return (
    <section class="unfinished stack">
      <h2>Tournaments</h2>
      {tournaments.length > 0 && (
        <ul class="list">
          {tournaments.map(({ code, title }) => (
            <li key={code}>
              <a href={`#${code}`}>
                <b>{title}</b> <span class="turn mono dim">{code}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
      <a class="button" href="#tournament">
        New tournament
      </a>
      {tournaments.length > 0 && (
        <a class="button" href="#results">
          Season table
        </a>
      )}
    </section>
  );
}

/** Asks whether this browser should become the player whose link was opened. */
export function PlayerPage({ id, profile }: PageProps): JSX.Element {
  useTitle("Play on this device");
  const player = readPlayerSecret(id);
  if (!player) return <Notice title="No player here">Open the link again, and check that all of it was copied.</Notice>;
  if (player.token === profile.token) return <Notice title="This is you">This browser is already that player.</Notice>;
  const become = (): void => {
    profile.become(player);
    location.replace("#/");
  };
  return (
    <section class="notice card">
      <h1>
        Play here as <bdi>{player.name ?? "this player"}</bdi>?
      </h1>
      <p>Say yes only if you made this link yourself. Whoever else has it can play as you, and see your games.</p>
      <p class="dim">
        This browser will forget <bdi>{profile.shownName}</bdi>, with their games and tournaments. To keep a way back,
        first save the link under "Play on another device" on the home page.
      </p>
      <div class="actions">
        <a class="button" href="#/">
          No
        </a>
        <button type="button" class="primary" onClick={become}>
          Yes, this is me
        </button>
      </div>
    </section>
  );
}
