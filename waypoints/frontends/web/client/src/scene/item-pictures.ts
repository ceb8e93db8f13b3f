// Draws an item into a canvas of the interface, turned any way.
import {
  Box3,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import { entry } from "../manifest";
import type { Spot } from "../messages";
import { Pool } from "../pool";
import { type Assets, textureKey } from "./assets";
import { child, radians, UPRIGHT, vector } from "./geometry";
import { drawInto } from "./offscreen";
import type { Props } from "./props";

// prettier-ignore
const SIDES: Record<string, number[]> = {
  front: [0, -1, 0], back: [0, 1, 0], left: [-1, 0, 0], right: [1, 0, 0], top: [0, 0, 1], bottom: [0, 0, -1],
};
const BLANK_BACK = 0xccc4b3;

export class ItemPictures {
  private looks = new Pool((name) => this.build(name));
  private target = new WebGLRenderTarget(1, 1, { samples: 4 });

  constructor(
    private renderer: WebGLRenderer,
    private assets: Assets,
    private props: Props,
  ) {}

  /** Returns where each spot then is, as shares of the canvas from its top left. */
  async draw(name: string, canvas: HTMLCanvasElement, [heading, pitch]: [number, number], spots: Spot[]) {
    const { look, box } = await this.looks.load(name);
    const [middle, half] = [box.getCenter(new Vector3()), box.getSize(new Vector3()).divideScalar(2)];
    const [scene, radius, side] = [new Scene(), half.length() || 1, canvas.width];
    const turned = child(scene, new Group()).add(look);
    turned.rotation.set(radians(pitch), 0, radians(heading));
    look.position.copy(middle).negate();
    const camera = new OrthographicCamera(-radius, radius, radius, -radius, 99 * radius, 101 * radius);
    camera.position.y = -100 * radius;
    camera.quaternion.copy(UPRIGHT);
    const picture = new ImageData(side, side);
    this.target.setSize(side, side);
    drawInto(this.renderer, this.target, () => {
      this.renderer.setClearColor(0, 0);
      this.renderer.render(scene, camera);
    });
    this.renderer.readRenderTargetPixels(this.target, 0, 0, side, side, picture.data);
    const upright = await createImageBitmap(picture, { imageOrientation: "flipY" });
    canvas.getContext("2d")?.reset();
    canvas.getContext("2d")?.drawImage(upright, 0, 0);
    canvas.dispatchEvent(new Event("load")); // As a picture would, so that a headset paints it again.
    return spots.map((spot): [number, number] => {
      const at = spot.at ? vector(spot.at).sub(middle) : vector(SIDES[spot.side]).multiply(half);
      const { x, z } = at.applyQuaternion(turned.quaternion).divideScalar(2 * radius);
      return [0.5 + x, 0.5 - z];
    });
  }

  private async build(name: string): Promise<{ look: Object3D; box: Box3 }> {
    const { items, pictures } = this.assets.manifest;
    const item = entry(items, name);
    const look = item?.has_a_prop ? await this.props.copy(`item ${name}`) : new Group();
    const [width = 1, height = 1] = entry(pictures, item?.picture)?.size ?? [];
    for (const [turns, file] of item?.has_a_prop ? [] : [item?.picture, item?.back].entries()) {
      const url = entry(pictures, file)?.url;
      const paint = url
        ? { map: await this.assets.loadTexture(textureKey(url, "plain")) }
        : { color: BLANK_BACK };
      const card = new PlaneGeometry(width / height, 1).applyQuaternion(UPRIGHT).rotateZ(turns * Math.PI);
      look.add(new Mesh(card, new MeshBasicMaterial({ ...paint, transparent: true })));
    }
    return { look, box: new Box3().setFromObject(look) };
  }
}
