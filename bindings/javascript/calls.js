// Gives the WebAssembly module a JavaScript function for each function of the C API. Emscripten appends this file to
// the module, after the table `api` that bindings/tools/generate.py makes.
/* global Module, api */

const scalars = {
    char: { size: 1, kind: "Uint8" },
    void: { size: 1, kind: "Uint8" },
    uint8_t: { size: 1, kind: "Uint8" },
    int32_t: { size: 4, kind: "Int32" },
    uint32_t: { size: 4, kind: "Uint32" },
    size_t: { size: 4, kind: "Uint32" },
    int64_t: { size: 8, kind: "BigInt64" },
    uint64_t: { size: 8, kind: "BigUint64" },
    float: { size: 4, kind: "Float32" },
    double: { size: 8, kind: "Float64" },
};

let heapView = null;

// Any allocation may move the heap.
function heap() {
    if (heapView === null || heapView.buffer !== Module.HEAPU8.buffer)
        heapView = new DataView(Module.HEAPU8.buffer);
    return heapView;
}

const isString = (type) => type.type === "char" && type.pointers === 1;
const scalarOf = (type) => scalars[type.pointers > 0 ? "size_t" : type.type];
const itemOf = (type) => ({ type: type.type, pointers: type.pointers - (type.length > 0 ? 0 : 1) });
const sizeOf = (type) => (scalarOf(type) || api.structs[type.type]).size;

function numberFor(type, value) {
    if (!["number", "bigint", "boolean"].includes(typeof value))
        throw new TypeError(`${type.name || "an item"} must be a number`);
    return scalarOf(type).kind.startsWith("Big") ? BigInt(value) : Number(value);
}

function load(type, address) {
    if (type.length > 0)
        return loadList(itemOf(type), address, type.length);
    if (scalarOf(type)) {
        const value = heap()["get" + scalarOf(type).kind](address, true);
        return isString(type) ? Module.UTF8ToString(value) : value;
    }
    const fields = api.structs[type.type].fields;
    return Object.fromEntries(fields.map((field) => [field.name, load(field, address + field.offset)]));
}

function loadList(item, address, count) {
    return Array.from({ length: count }, (_, index) => load(item, address + index * sizeOf(item)));
}

// Owns the memory of one call's arguments, and copies its outputs back.
class Call {
    constructor() {
        this.blocks = [];
        this.outputs = [];
    }

    allocate(size) {
        const address = Module._malloc(Math.max(size, 1)) >>> 0;
        if (address === 0)
            throw new RangeError("out of memory");
        this.blocks.push(address);
        Module.HEAPU8.fill(0, address, address + size);
        return address;
    }

    store(type, address, value) {
        if (value === undefined || value === null)
            return;
        if (type.length > 0) {
            this.storeList(itemOf(type), address, value.slice(0, type.length));
        } else if (scalarOf(type)) {
            const number = this.convert(type, value);
            heap()["set" + scalarOf(type).kind](address, number, true);
        } else {
            const { size, fields } = api.structs[type.type];
            if (typeof value !== "object")
                throw new TypeError(`a ${type.type} must be an object`);
            const unknown = Object.keys(value).find((name) => !fields.some((field) => field.name === name));
            if (unknown !== undefined)
                throw new TypeError(`${type.type} has no field "${unknown}"`);
            if (fields[0].name === "size")
                heap().setUint32(address, size, true);
            for (const field of fields)
                this.store(field, address + field.offset, value[field.name]);
        }
    }

    storeList(item, address, values) {
        values.forEach((value, index) => this.store(item, address + index * sizeOf(item), value));
    }

    // Returns what C takes for a value. A struct that is passed by value goes by its address too.
    convert(type, value) {
        if (type.pointers === 0)
            return scalarOf(type) ? numberFor(type, value) : this.convert({ ...type, pointers: 1, is_const: true }, [value]);
        if (value === undefined || value === null)
            return 0;
        if (isString(type))
            return this.copyBytes(new TextEncoder().encode(value + "\0"), true);
        const item = itemOf(type);
        if (typeof value === "number")
            return value;
        if (!scalarOf(item) && !api.structs[item.type])
            throw new TypeError(`${type.name} must be a handle`);
        if (ArrayBuffer.isView(value))
            return this.copyBytes(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), type.is_const);
        const values = Array.isArray(value) ? value : [value];
        const address = this.allocate(values.length * sizeOf(item));
        this.storeList(item, address, values);
        if (!type.is_const)
            this.outputs.push(() => Object.assign(value, values === value ? loadList(item, address, values.length) : load(item, address)));
        return address;
    }

    copyBytes(bytes, isConst) {
        const address = this.allocate(bytes.length);
        Module.HEAPU8.set(bytes, address);
        if (!isConst)
            this.outputs.push(() => bytes.set(Module.HEAPU8.subarray(address, address + bytes.length)));
        return address;
    }
}

function invoke(name, { result, parameters }, values) {
    if (values.length !== parameters.length)
        throw new TypeError(`${name} takes (${parameters.map((parameter) => parameter.name).join(", ")})`);
    const call = new Call();
    try {
        const converted = parameters.map((parameter, index) => call.convert(parameter, values[index]));
        Module._ww_clear_error();
        const returned = Module["_" + name](...converted);
        const failure = Module.UTF8ToString(Module._ww_last_error());
        if (failure !== "")
            throw new Error(failure);
        call.outputs.forEach((copy) => copy());
        if (isString(result))
            return Module.UTF8ToString(returned);
        return result.type === "uint64_t" && result.pointers === 0 ? BigInt.asUintN(64, returned) : returned;
    } finally {
        call.blocks.forEach((address) => Module._free(address));
    }
}

for (const [name, value] of Object.entries(api.constants))
    Module[name.slice("WW_".length)] = value;
for (const [name, signature] of Object.entries(api.functions))
    Module[name.slice("ww_".length)] = (...values) => invoke(name, signature, values);
// Copies an array that a result points to. `type` is a C type, such as "ww_point".
Module.read = (type, address, count) => loadList({ type, pointers: 0 }, address, count);
