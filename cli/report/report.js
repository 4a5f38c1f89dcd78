// @ts-check
"use strict";

/**
 * @typedef {{path: string, target: string, type: string, source: string, source_size: number, size: number,
 *            microseconds: number, psnr: number, failed: boolean, messages: string[], used_by: string[], thumbnail: number}} Asset
 * @typedef {{path: string, size: number}} Source
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {{project: string, assets: Asset[], unused: Source[], thumbnails: string[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
const types = [...new Set(data.assets.map((asset) => asset.type))].sort();
const dataFolder = "data";
let folder = dataFolder;

/** @param {number} size */
function bytes(size) {
  let power = 0;
  for (; size >= 999.5; size /= 1000) ++power;
  return `${Number(size.toPrecision(3))} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}

/** @param {number} microseconds */
function time(microseconds) {
  return microseconds < 999500 ? `${Number((microseconds / 1e3).toPrecision(3))} ms` : `${(microseconds / 1e6).toFixed(1)} s`;
}

/** @template Item @param {Item[]} items @param {(item: Item) => number} measure */
const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
/** @param {number} count */
const counted = (count) => count.toLocaleString("en");
/** @param {string} type */
const colorOf = (type) => `hsl(${(205 + 137.5 * types.indexOf(type)) % 360} 62% 70%)`;
/** @param {Asset} asset */
const thumbnailOf = (asset) => data.thumbnails[asset.thumbnail] && make("img", { src: data.thumbnails[asset.thumbnail], alt: "" });
/** @param {string} path */
const shortened = (path) => path.slice(dataFolder.length + 1);

/** @type {Table<Asset>} */
const assetTable = new Table(byId("assets"), [
  { title: "", width: "32px", show: thumbnailOf },
  { title: "Asset", width: "1fr", key: (it) => it.path, show: (it) => shortened(it.path) },
  { title: "Type", width: "80px", key: (it) => it.type, show: (it) => it.type },
  { title: "Source", width: "76px", isNumber: true, key: (it) => it.source_size, show: (it) => bytes(it.source_size) },
  { title: "Built", width: "76px", isNumber: true, key: (it) => it.size, show: (it) => bytes(it.size) },
  { title: "Cook time", width: "96px", isNumber: true, key: (it) => it.microseconds, show: (it) => time(it.microseconds) },
  { title: "Warnings", width: "92px", isNumber: true, key: (it) => it.failed ? Infinity : it.messages.length,
    show: (it) => it.failed ? "failed" : String(it.messages.length || "") },
], 4, showDetails);

/** @type {Table<Source>} */
const unusedTable = new Table(byId("unused"), [
  { title: "File", width: "1fr", key: (it) => it.path, show: (it) => it.path },
  { title: "Size", width: "90px", isNumber: true, key: (it) => it.size, show: (it) => bytes(it.size) },
], 1);

/** @param {Asset} asset */
function showDetails(asset) {
  const mostLinks = 200;
  const peers = data.assets.filter((it) => it.target === asset.target);
  const byPath = new Map(peers.map((it) => [it.path, it]));
  /** @param {string} path */
  const link = (path) => {
    const other = byPath.get(path);
    return other ? make("button", { onclick: () => showDetails(other) }, [shortened(path)]) : make("p", {}, [path]);
  };
  /** @param {string} title @param {string[]} lines @param {(line: string) => Node} show */
  const part = (title, lines, show = (line) => make("p", {}, [line])) => lines.length === 0 ? [] :
    [make("h3", {}, [title]), ...lines.slice(0, mostLinks).map(show), lines.length > mostLinks ? `and ${lines.length - mostLinks} more` : ""];
  byId("details").replaceChildren(
    thumbnailOf(asset),
    make("strong", {}, [shortened(asset.path)]),
    make("p", {}, [`${bytes(asset.size)}, cooked in ${time(asset.microseconds)}`]),
    ...part("Source", [asset.source]),
    ...part("Error of the encoding", asset.psnr > 0 ? [`${(255 / 10 ** (asset.psnr / 20)).toFixed(2)} of 255, or ${asset.psnr.toFixed(1)} dB`] : []),
    ...part("Messages", asset.messages),
    ...part("Used by", asset.used_by, link),
    ...part("Uses", peers.filter((it) => it.used_by.includes(asset.path)).map((it) => it.path), link));
}

/** @param {Asset[]} assets */
function showTreemap(assets) {
  const isOfTime = byId("measure").value === "microseconds";
  const describe = isOfTime ? time : bytes;
  /** @param {Asset} asset */
  const weigh = (asset) => isOfTime ? asset.microseconds : asset.size;
  const map = byId("treemap");
  const tiles = document.createDocumentFragment();
  layOut(treeOf(assets, weigh, folder), { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight }, (node, box, isOpen) => {
    const hasRoom = box.width > 44 && box.height > 16;
    const tile = make("div", {
      className: isOpen ? "tile folder" : "tile",
      title: `${node.name}: ${describe(node.weight)}`,
      onclick: () => node.asset ? showDetails(node.asset) : enter(node.path),
    }, hasRoom ? [`${node.name}${isOpen || box.height < 34 ? "  " : "\n "}${describe(node.weight)}`] : []);
    Object.assign(tile.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
    if (!isOpen) tile.style.background = colorOf(heaviestIn(node).type);
    tiles.append(tile);
  });
  map.replaceChildren(tiles);
  byId("legend").replaceChildren(...types.map((type) => {
    const swatch = make("i");
    swatch.style.background = colorOf(type);
    return make("span", {}, [swatch, `${type} ${describe(sum(assets.filter((it) => it.type === type), weigh))}`]);
  }));
  byId("crumbs").replaceChildren(...folder.split("/").map((name, at, names) =>
    make("button", { onclick: () => enter(names.slice(0, at + 1).join("/")) }, [name])));
}

/** @param {string} path */
function enter(path) {
  folder = path;
  showAll();
}

function showAll() {
  const [target, type, words] = [byId("target").value, byId("type").value, byId("filter").value.toLowerCase()];
  /** @param {string} text */
  const fits = (text) => text.toLowerCase().includes(words);
  const assets = data.assets.filter((it) => it.target === target && (type === "" || it.type === type) &&
    it.path.startsWith(`${folder}/`) && (fits(it.path) || fits(it.source) || it.messages.some(fits)));
  const unused = data.unused.filter((it) => fits(it.path));
  byId("totals").replaceChildren(...[
    ["Built size", bytes(sum(assets, (it) => it.size))],
    ["Cook time", time(sum(assets, (it) => it.microseconds))],
    ["With warnings", counted(assets.filter((it) => !it.failed && it.messages.length > 0).length)],
    ["Failed", counted(assets.filter((it) => it.failed).length)],
    ["Unused sources", bytes(sum(unused, (it) => it.size))],
  ].map(([name, value]) => make("div", {}, [make("dt", {}, [name]), make("dd", {}, [value])])));
  byId("assets-title").textContent = `Assets: ${counted(assets.length)}`;
  byId("unused-title").textContent = `Sources that nothing uses: ${counted(unused.length)}`;
  showTreemap(assets);
  assetTable.show(assets);
  unusedTable.show(unused);
  if (assets.length > 0) showDetails(assetTable.items[0]);
  else byId("details").replaceChildren();
}

document.title = `${data.project} - Kiln report`;
byId("project").textContent = data.project;
byId("target").append(...[...new Set(data.assets.map((asset) => asset.target))].map((name) => new Option(name, name)));
byId("type").append(new Option("all", ""), ...types.map((name) => new Option(name, name)));
for (const id of ["target", "type", "measure"]) byId(id).onchange = showAll;
byId("filter").oninput = showAll;
window.onresize = showAll;
showAll();
