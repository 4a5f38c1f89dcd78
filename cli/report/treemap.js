// @ts-check
"use strict";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{name: string, path: string, weight: number, children: Map<string, TreeNode>, asset?: Asset}} TreeNode
 */

/**
 * The folders below `top`, with the assets as their leaves.
 * @param {Asset[]} assets @param {(asset: Asset) => number} weigh @param {string} top @returns {TreeNode}
 */
function treeOf(assets, weigh, top) {
  /** @type {TreeNode} */
  const root = { name: "", path: top, weight: 0, children: new Map() };
  for (const asset of assets) {
    let node = root;
    root.weight += weigh(asset);
    for (const name of asset.path.slice(top.length + 1).split("/")) {
      const child = node.children.get(name) ?? { name, path: `${node.path}/${name}`, weight: 0, children: new Map() };
      node.children.set(name, child);
      child.weight += weigh(asset);
      node = child;
    }
    node.asset = asset;
  }
  return root;
}

/**
 * Fills a box with strips along its shorter side, each as long as keeps its tiles nearest to squares.
 * @param {TreeNode[]} nodes heaviest first @param {Box} box @returns {Box[]}
 */
function squarify(nodes, box) {
  const boxes = [];
  let { x, y, width, height } = box;
  const scale = (width * height) / nodes.reduce((sum, node) => sum + node.weight, 0);
  for (let first = 0, end = 0; first < nodes.length; first = end) {
    const side = Math.min(width, height);
    let area = 0;
    for (let worst = Infinity; end < nodes.length; ++end) {
      const next = nodes[end].weight * scale;
      const square = ((area + next) / side) ** 2;
      const ratio = Math.max((nodes[first].weight * scale) / square, square / next);
      if (ratio > worst) break;
      [worst, area] = [ratio, area + next];
    }
    const depth = area / side;
    const isUpright = width >= height;
    for (let at = first, along = 0; at < end; ++at) {
      const length = (nodes[at].weight * scale) / depth;
      boxes.push(isUpright ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth });
      along += length;
    }
    if (isUpright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}

/**
 * Visits the tiles that are large enough to see, each folder before what it holds. Whatever is smaller
 * becomes one tile that stands for its folder.
 * @param {TreeNode} folder @param {Box} box @param {(node: TreeNode, box: Box, isOpen: boolean) => void} visit
 */
function layOut(folder, box, visit) {
  const [leastArea, leastOpenArea, heading] = [250, 12000, 18];
  const all = [...folder.children.values()].filter((node) => node.weight > 0).sort((a, b) => b.weight - a.weight);
  const nodes = all.filter((node) => (node.weight / folder.weight) * box.width * box.height >= leastArea);
  const rest = all.slice(nodes.length);
  if (rest.length > 0) {
    const weight = rest.reduce((sum, node) => sum + node.weight, 0);
    nodes.push({ name: `${rest.length} smaller`, path: folder.path, weight, children: new Map(rest.map((node) => [node.name, node])) });
    nodes.sort((a, b) => b.weight - a.weight);
  }
  squarify(nodes, box).forEach(({ x, y, width, height }, at) => {
    const node = nodes[at];
    const isOpen = !node.asset && node.path !== folder.path && width * height >= leastOpenArea && Math.min(width, height) > 2 * heading;
    visit(node, { x, y, width, height }, isOpen);
    if (isOpen) layOut(node, { x: x + 2, y: y + heading, width: width - 4, height: height - heading - 2 }, visit);
  });
}

/** @param {TreeNode} node @returns {Asset} */
function heaviestIn(node) {
  return node.asset ?? heaviestIn([...node.children.values()].reduce((a, b) => (b.weight > a.weight ? b : a)));
}
