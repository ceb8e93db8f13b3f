// Builds the props that stand in no scene: items and markers. They read the same in a dark room and a bright one.
import {
  CanvasTexture,
  Color,
  DoubleSide,
  FrontSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshMatcapMaterial,
  type Object3D,
  type Texture,
} from "three";

import { type PropExtras, required } from "../manifest";
import { Pool } from "../pool";
import { type Assets, finishOf, isMesh, textureKey } from "./assets";
import { SEEN } from "./geometry";
import { lookOf, ModelCopy, plainCopy } from "./models";
import { geometryOf, merged } from "./pieces";

export class Props {
  private file?: Promise<{ root: Object3D }>;
  private built = new Pool((name) => this.build(name));
  private matcap = softLight();

  constructor(private assets: Assets) {}

  /** A copy with materials of its own. */
  async copy(name: string, brightness = 1, opacity = 1): Promise<Object3D> {
    const copy = new ModelCopy({ root: await this.built.load(name), clips: new Map() }).root;
    copy.traverse((node) => {
      if (!isMesh(node)) return;
      const material = (node.material = (node.material as MeshBasicMaterial).clone());
      material.color.multiplyScalar(brightness);
      material.opacity *= opacity;
      material.transparent ||= opacity < 1;
    });
    return copy;
  }

  private async build(name: string): Promise<Object3D> {
    const { root } = await (this.file ??= this.assets.loadGltf(this.assets.manifest.props));
    const written = required(
      root.children.find((node) => (node.userData as PropExtras).prop === name),
      name,
    );
    const { model, tint } = written.userData as PropExtras;
    const prop = new Group();
    if (model) prop.add(await this.model(model, new Color().fromArray(tint ?? [1, 1, 1])));
    const materials = new Map<string, Material>();
    const parts = [];
    for (const piece of written.children.filter(isMesh)) {
      const { texture, glows, opacity } = finishOf(piece);
      const key = [texture, glows, opacity < 1].join();
      if (!materials.has(key)) {
        const map = texture ? await this.assets.loadTexture(textureKey(texture, "plain")) : null;
        materials.set(key, this.material(glows, { map, vertexColors: true, transparent: opacity < 1 }));
      }
      const geometry = geometryOf(piece);
      geometry.setAttribute("color", geometry.getAttribute("tint_of_vertex"));
      parts.push({ mesh: new Mesh(geometry, materials.get(key)) });
    }
    for (const { mesh } of merged(parts)) prop.add(mesh);
    return prop;
  }

  private async model(url: string, tint: Color): Promise<Object3D> {
    const { root } = new ModelCopy(await this.assets.models.load(url));
    root.traverse((node) => {
      const look = isMesh(node) ? lookOf(node.material as Material) : undefined;
      node.layers.mask = look ? SEEN : 0;
      if (!look || !isMesh(node)) return;
      const { surface, textures } = look;
      const opacity =
        (surface.alpha_mode === "OPAQUE" ? 1 : surface.color[3]) * (1 - 0.7 * surface.transmission);
      node.material = this.material(surface.is_unlit, {
        color: new Color().fromArray(surface.color).convertLinearToSRGB().multiply(tint),
        map: textures.color ? plainCopy(textures.color) : null,
        vertexColors: node.geometry.hasAttribute("color"),
        transparent: surface.alpha_mode === "BLEND" || opacity < 1,
        alphaTest: surface.alpha_mode === "MASK" ? surface.alpha_cutoff : 0,
        side: surface.is_two_sided ? DoubleSide : FrontSide,
        opacity,
      });
    });
    return root;
  }

  private material(isUnlit: boolean, values: object): Material {
    return isUnlit
      ? new MeshBasicMaterial(values)
      : new MeshMatcapMaterial({ ...values, matcap: this.matcap });
  }
}

/** How a white ball looks with light from above and to the left. */
function softLight(): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  if (pen) {
    const shade = pen.createRadialGradient(24, 16, 2, 28, 24, 44);
    shade.addColorStop(0, "#fff");
    shade.addColorStop(1, "#777");
    pen.fillStyle = shade;
    pen.fillRect(0, 0, 64, 64);
  }
  return new CanvasTexture(canvas);
}
