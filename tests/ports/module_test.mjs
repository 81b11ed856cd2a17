// Tests how the WebAssembly module converts arguments.
// usage: node module_test.mjs waywright.mjs harbour-town.wwnav

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

function test(ww) {
    const bytes = readFileSync(process.argv[3]);
    const world = ww.world_from_bytes(bytes, bytes.length);
    const navigator = ww.navigator_new();
    const from = { at: { x: 56, y: 34 } };
    const to = { at: { x: 102, y: 27 } };

    assert.throws(() => ww.world_from_bytes(bytes, 100), /cut short/);
    assert.throws(() => ww.world_load("town.wwnav"), /cannot be read/);
    assert.throws(() => ww.find_path(navigator, world, { form: from }), /no field "form"/);
    assert.throws(() => ww.find_path(navigator, world), /takes \(navigator, world, query\)/);
    assert.throws(() => ww.find_path(navigator, {}, { from, to }), /world must be a handle/);
    assert.throws(() => ww.find_path(navigator, world, { from, to, who: { agent: "Zoë" } }), /"Zoë"/);
    assert.throws(() => ww.find_path(navigator, world, { from, to, snap: "far" }), /snap must be a number/);

    const path = ww.find_path(navigator, world, { from, to });
    const length = ww.path_length(path);
    const leg = {};
    ww.path_leg(path, 0, leg);
    assert.equal(leg.surface, "world");
    assert.deepEqual(ww.read("ww_point", leg.points, leg.point_count)[0], from.at);

    const wall = [[58, 32], [59, 32], [59, 36], [58, 36]].map(([x, y]) => ({ x, y }));
    ww.world_add_shape(world, null, "wall", "wall", wall, wall.length);
    const fraction = [0];
    ww.raycast(navigator, world, null, from, { x: 60, y: 34 }, fraction, null);
    assert.ok(Math.abs(fraction[0] - 1.7 / 4) < 1e-6);
    ww.world_remove_shape(world, null, "wall");

    // There are no threads here, so asking for some must do no harm.
    const planner = ww.planner_new(world, 4);
    const ticket = ww.planner_submit(planner, { from, to }, 0);
    const found = [0];
    ww.planner_update(planner, 1e6);
    ww.planner_poll(planner, ticket, found, null);
    assert.ok(Math.abs(ww.path_length(found[0]) / length - 1) < 0.03);

    const settings = {};
    ww.crowd_map_settings(world, ww.SOLVER_MESH, settings);
    const crowd = ww.crowd_new_with_settings(world, { ...settings, threads: 4, starts_empty: true });
    const agent = ww.agent_add(crowd, null, null, from, null);
    ww.agent_request_velocity(crowd, agent, { x: 1 });
    ww.crowd_advance(crowd, 2);
    const arrays = { capacity: 1, handles: new BigUint64Array(1), positions: new Float64Array(3), modes: [null] };
    assert.equal(ww.crowd_read_agents(crowd, arrays), 1);
    assert.deepEqual([arrays.handles[0], arrays.modes[0], Math.round(arrays.positions[0])], [agent, "walk", 58]);

    const save = ww.save_new(world, crowd);
    const saved = Uint8Array.from(ww.read("uint8_t", ww.save_bytes(save), ww.save_size(save)));
    ww.agent_remove(crowd, agent);
    ww.save_load(saved, saved.length, world, crowd);
    assert.equal(ww.crowd_agent_count(crowd), 1);
    console.log("The WebAssembly module works.");
}

import(pathToFileURL(process.argv[2])).then((module) => module.default()).then(test);
