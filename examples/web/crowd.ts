// Characters that stand in rows, each at its own time in its clip.
import { type Box, type Character, type Point, type Rig, World } from "marrow";

/** What one kind of character in a crowd shows. */
export interface Role {
  rig: Rig;
  clip: string | undefined;
  skins: string[];
}

const goldenStep = 0.618034;

function union(a: Box | undefined, b: Box | undefined): Box | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  return {
    min: { x: Math.min(a.min.x, b.min.x), y: Math.min(a.min.y, b.min.y) },
    max: { x: Math.max(a.max.x, b.max.x), y: Math.max(a.max.y, b.max.y) },
  };
}

function dress(character: Character, { rig, clip, skins }: Role, progress: number): void {
  character.setSkins(...skins);
  const duration = rig.clips.find(({ name }) => name === clip)?.duration ?? 0;
  if (clip === undefined) character.clearTracks();
  else character.play(clip, { loop: true, time: progress * duration });
}

/** The room that a role takes through its clip. Undefined if it shows nothing. */
function extentOf(role: Role): Box | undefined {
  const world = new World();
  let extent: Box | undefined;
  for (let step = 0; step < 16; ++step) {
    const character = world.spawn(role.rig);
    dress(character, role, step / 16);
    character.pose();
    extent = union(extent, character.bounds());
  }
  world.dispose();
  return extent;
}

/** The cell for a number, in an order that keeps any count of them nearly square. */
function cellOf(index: number): Point {
  const shell = Math.floor(Math.sqrt(index));
  const along = index - shell * shell;
  return along < shell ? { x: shell, y: along } : { x: along - shell, y: shell };
}

export class Crowd {
  readonly world = new World();
  readonly characters: Character[] = [];
  #roles: Role[] = [];
  #extent: Box = { min: { x: -50, y: 0 }, max: { x: 50, y: 100 } };

  /** Characters take the roles in turn. */
  constructor(roles: Role[], count: number) {
    this.setRoles(roles);
    this.resize(count);
  }

  /** The rigs must be those that it has. */
  setRoles(roles: Role[]): void {
    this.#roles = roles;
    this.#extent = roles.map(extentOf).reduce(union) ?? this.#extent;
    for (const [index, character] of this.characters.entries()) this.#cast(character, index);
  }

  resize(count: number): void {
    for (const character of this.characters.splice(count)) character.despawn();
    for (let index = this.characters.length; index < count; ++index) {
      const character = this.world.spawn(this.#roleOf(index).rig);
      this.characters.push(character);
      this.#cast(character, index);
    }
  }

  get bounds(): Box {
    const { min, max } = this.#extent;
    const count = this.characters.length;
    const far = this.#positionOf({ x: Math.ceil(Math.sqrt(count)) - 1, y: Math.round(Math.sqrt(count)) - 1 });
    return { min, max: { x: max.x + far.x, y: max.y + far.y } };
  }

  #roleOf(index: number): Role {
    return this.#roles[index % this.#roles.length] as Role;
  }

  #positionOf({ x, y }: Point): Point {
    const { min, max } = this.#extent;
    return { x: 0.8 * x * (max.x - min.x), y: 0.8 * y * (max.y - min.y) };
  }

  #cast(character: Character, index: number): void {
    const { x, y } = this.#positionOf(cellOf(index));
    character.setPosition(x, y, true);
    dress(character, this.#roleOf(index), (index * goldenStep) % 1);
  }
}
