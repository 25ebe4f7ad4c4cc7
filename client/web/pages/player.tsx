import type { JSX } from "preact";
import { readPlayerSecret } from "../../view-models/links.js";
import { Notice } from "../parts/notices.js";
import { type PageProps, useTitle } from "../shell/page.js";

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
        This browser will forget <bdi>{profile.name ?? profile.nickname}</bdi>, with their games and tournaments. To
        keep a way back, first save the link under "Play on another device" on the home page.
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
