// Treewright's trees for three.js:
//
//     const tree = await loadTree('oak.glb.json');
//     scene.add(tree.object);
//     tree.uniforms.wind_seconds.value = clock.getElapsedTime();  // On every frame.
//
// The object is a THREE.LOD, and its clones share its meshes and its wind.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @typedef {Record<string, THREE.IUniform>} Uniforms */
/** @typedef {THREE.WebGLProgramParametersWithUniforms} Shader */
/** @typedef {{file: string, node: number, from: number, is_imposter: boolean}} Level */
/** @typedef {{levels: Level[], uniforms: Record<string, number | number[]>, wind_set?: number}} List */

const sway = `
// Includes sway.
uniform float wind_seconds;

vec3 own_breeze() {
    return (vec4(wind, 0.0) * modelMatrix).xyz / length(modelMatrix[1].xyz);
}
`;

const imposter = `
// Includes imposter.
varying vec3 own_point;
varying vec3 own_eye;
varying mat3 to_view;
`;

/**
 * Adds code after one of three.js's own chunks.
 * @param {string} source
 * @param {string} chunk
 * @param {string} code
 */
function after(source, chunk, code) {
  return source.replace(`#include <${chunk}>`, (line) => `${line}\n${code}`);
}

/** @param {Shader} shader */
function addSway(shader) {
  shader.vertexShader = after(shader.vertexShader, 'common', `${sway}attribute vec2 wind_data;`);
  shader.vertexShader = after(shader.vertexShader, 'begin_vertex', `
    transformed = swayed(position, normal, wind_data, own_breeze(), seconds_at(modelMatrix[3].xyz, wind_seconds));`);
}

/**
 * The engine turns a back face's normal round, which would darken half of every clump.
 * @param {Shader} shader
 */
function keepNormals(shader) {
  shader.fragmentShader = shader.fragmentShader.replace(
    '#include <normal_fragment_begin>',
    THREE.ShaderChunk.normal_fragment_begin.replace('gl_FrontFacing', 'true'),
  );
}

/** @param {Shader} shader */
function addImposter(shader) {
  shader.vertexShader = after(shader.vertexShader, 'common', sway + imposter);
  shader.vertexShader = after(shader.vertexShader, 'begin_vertex', `
    own_eye = inverse(modelViewMatrix)[3].xyz;
    own_point = imposter_corner(position, own_eye);
    to_view = normalMatrix;
    transformed = trunk_swayed(own_point, own_breeze(), seconds_at(modelMatrix[3].xyz, wind_seconds));`);
  shader.fragmentShader = after(shader.fragmentShader, 'common', `${imposter}uniform sampler2D imposter_normals;`)
    .replace('#include <map_fragment>', `
      vec3 own_normal;
      diffuseColor *= imposter_at(map, imposter_normals, own_point, own_eye, own_normal);`)
    .replace('#include <normal_fragment_maps>', 'normal = normalize(to_view * own_normal);');
}

/**
 * @param {THREE.Material} material
 * @param {Uniforms} uniforms
 * @param {((shader: Shader) => void)[]} changes
 */
function change(material, uniforms, changes) {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    changes.forEach((apply) => apply(shader));
  };
  material.customProgramCacheKey = () => changes.map(String).join();
}

/**
 * @param {THREE.Mesh} mesh
 * @param {boolean} isImposter
 * @param {number | undefined} windSet
 * @param {Uniforms} uniforms
 */
function dress(mesh, isImposter, windSet, uniforms) {
  const material = /** @type {THREE.MeshStandardMaterial} */ (mesh.material);
  const sways = windSet === undefined ? [] : [addSway];
  if (windSet !== undefined) {
    mesh.geometry.setAttribute('wind_data', mesh.geometry.getAttribute(`uv${windSet}`));
  }
  const own = isImposter ? { ...uniforms, imposter_normals: { value: material.normalMap } } : uniforms;
  change(material, own, isImposter ? [addImposter] : [...sways, keepNormals]);
  mesh.customDepthMaterial = new THREE.MeshDepthMaterial();
  change(mesh.customDepthMaterial, own, isImposter ? [addImposter] : sways);
  mesh.castShadow = true;
  mesh.receiveShadow = !isImposter;
  if (isImposter) material.alphaTest = 0.45;
}

/**
 * @param {string} url Of the .json file that was exported with the tree.
 * @returns {Promise<{object: THREE.LOD, uniforms: Uniforms}>}
 */
export async function loadTree(url) {
  const address = new URL(url, document.baseURI);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Treewright cannot read ${url}: ${response.statusText}`);
  /** @type {List} */
  const list = await response.json();
  /** @type {Uniforms} */
  const uniforms = { wind_seconds: { value: 0 } };
  for (const [name, value] of Object.entries(list.uniforms)) {
    uniforms[name] = { value: Array.isArray(value) ? new THREE.Vector3(...value) : value };
  }

  const loader = new GLTFLoader();
  const files = new Map([...new Set(list.levels.map((level) => level.file))].map((file) => (
    [file, loader.loadAsync(new URL(encodeURIComponent(file), address).href)])));
  const object = new THREE.LOD();
  for (const level of list.levels) {
    const file = await files.get(level.file);
    /** @type {THREE.Object3D} */
    const node = await file?.parser.getDependency('node', level.node);
    node.traverse((child) => {
      if (child instanceof THREE.Mesh) dress(child, level.is_imposter, list.wind_set, uniforms);
    });
    object.addLevel(node, level.from, 0.05);
  }
  return { object, uniforms };
}
