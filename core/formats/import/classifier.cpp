#include "import/classifier.h"

#include <waywright/base/text.h>

namespace waywright::formats {
namespace {

Classification stated(std::string becomes, std::string reason) {
    return {{std::move(becomes), Basis::Stated, std::move(reason)}, Priority::Stated};
}

Classification evident(std::string becomes, std::string reason) {
    const Priority priority = becomes == "wall" ? Priority::Stated : Priority::Art;
    return {{std::move(becomes), Basis::Evident, std::move(reason)}, priority};
}

Classification guess(std::string becomes, std::string doubt) {
    return {{std::move(becomes), Basis::Guess, std::move(doubt)}};
}

Classification fromLayer(Classification classification) {
    classification.isDecidedByLayer = true;
    return classification;
}

std::string terrainOf(Category category) {
    switch (category) {
    case Category::Shallows:
        return "shallow-water";
    case Category::Water:
        return "deep-water";
    case Category::Street:
        return "street";
    case Category::Footpath:
        return "footpath";
    default:
        return {};
    }
}

Classification classifyReference(const Evidence& value) {
    const std::vector<std::string> property = wordsOf(value.own.names.front());
    std::vector<std::string> owner;
    for (const std::string& name : std::span(value.own.names).subspan(1))
        std::ranges::move(wordsOf(name), std::back_inserter(owner));
    const auto kindIn = [](const std::vector<std::string>& words) -> std::string {
        if (hasAnyOf(words, "button switch lever trigger key plate enemy patrol waypoint camera lock opener"))
            return {};
        if (hasAnyOf(words, "teleport teleporter teleportation portal warp"))
            return "teleport";
        if (hasAnyOf(words, "stair staircase ladder elevator lift"))
            return "stairs";
        if (hasAnyOf(words, "door doorway gate entrance exit"))
            return "door";
        return words.size() == 1 && isListed(words[0], "walk shore") ? words[0] : "";
    };
    const bool leadsOn = hasAnyOf(property, "to destination dest exit other pair partner lead");
    if (const std::string kind = kindIn(owner); !kind.empty() && (leadsOn || hasAnyOf(property, "target link linked")))
        return evident(kind, "its names say that it leads there");
    if (kindIn(property) == "teleport")
        return evident("teleport", "its name says that it leads there");
    if (!kindIn(owner).empty() || (leadsOn && classifyName(value.own.names).category != Category::Actor))
        return guess("", "it may lead to the object that it names, but does not say so");
    return evident("", "it does not say that it leads anywhere");
}

/// Classifies one value, given the summaries of its layer and its file.
class ValueClassifier {
public:
    ValueClassifier(const ParsedSource& parsed, const FileFacts& file, ValueRef value)
        : parsed_(parsed), file_(file), value_(parsed.evidenceOf(value)), layer_(parsed.evidence[value.layer]),
          facts_(file.layers[value.layer]), own_(classifyName(value_.own.names)), layerCategory_(facts_.name.category),
          isCommonest_(facts_.commonest == value.value) {}

    Classification classification() const {
        if (value_.kind == ValueKind::Reference)
            return classifyReference(value_);
        std::optional<Classification> decided = byOwnProperties();
        decided = decided ? decided : byLayerOrTileset();
        decided = decided ? decided : byOwnName();
        Classification classification = decided ? *decided : isObject(value_.kind) ? classifyObject() : classifyTile();
        const std::string& unclear =
            value_.own.unclearProperty.empty() ? layer_.hints.unclearProperty : value_.own.unclearProperty;
        const bool isWall = classification.outcome.becomes == "wall";
        const auto doubt = [&](const std::string& reason) {
            classification.outcome = {classification.outcome.becomes, Basis::Guess, reason};
        };
        if (!unclear.empty() && !value_.own.stated && value_.kind != ValueKind::Point && !layer_.isParallax)
            doubt("only the game knows what the property " + excerpt(unclear) + " does");
        else if (value_.isUnread && classification.outcome.basis != Basis::Stated)
            doubt("its tileset or template, which may say what is solid, cannot be read");
        else if (isWall && value_.hasUnclearSize)
            doubt("it is larger than a cell, and may block more or less than this");
        else if (isWall && classification.isDecidedByLayer && classification.outcome.basis != Basis::Guess &&
                 facts_.isNearlyFull && facts_.unmarked > 1)
            doubt("the layer covers nearly the whole map, so one of its tiles may mean open ground");
        else if (classification.outcome.basis == Basis::Evident && (own_.isAmbiguous || facts_.name.isAmbiguous))
            doubt("the name " + excerpt((own_.isAmbiguous ? own_ : facts_.name).name) + " can be read either way");
        else if (const std::string word = unknownWord(classification); !word.empty())
            doubt("only the game knows what " + word + " means");
        if (layerCategory_ == Category::Collision) {
            classification.priority = Priority::CollisionLayer;
            classification.isDecidedByLayer = true;
        }
        return classification;
    }

private:
    std::string layerNameReason() const { return "its layer is called " + excerpt(facts_.name.name); }
    std::string ownNameReason() const { return "it is called " + excerpt(own_.name); }
    bool isInSolidLayer() const { return isAmong(layerCategory_, {Category::Collision, Category::Solid}); }

    /// Names a property or a name that was not understood, and that may be the game's own word for "solid" or "open".
    std::string unknownWord(const Classification& classification) const {
        const bool isTile = value_.kind == ValueKind::Tile || value_.kind == ValueKind::Number;
        if (!isTile || classification.outcome.basis == Basis::Guess || value_.own.stated || layer_.isParallax ||
            isAmong(layerCategory_, {Category::Trigger, Category::Effect}))
            return {};
        const bool isEvident = classification.outcome.basis == Basis::Evident;
        if (!value_.own.unknownFlag.empty() && (isEvident || classification.isDecidedByLayer))
            return "its property " + excerpt(value_.own.unknownFlag);
        if (!layer_.hints.unknownFlag.empty() && isEvident)
            return "its layer's property " + excerpt(layer_.hints.unknownFlag);
        const bool isWall = classification.outcome.becomes == "wall";
        const bool isOpenOrCode =
            !isWall || (value_.kind == ValueKind::Number && facts_.unmarked < layer_.values.size());
        if (isEvident && isOpenOrCode && !value_.own.names.empty() &&
            (own_.category == Category::None || (own_.category == Category::Prop && !isWall)))
            return "its name " + excerpt(value_.own.names.front());
        return {};
    }

    /// Something that does not block is left out, or becomes a marker if the game may want to look it up.
    std::string nonSolidObject() const {
        const bool isScenery = value_.kind == ValueKind::TileObject &&
                               !isAmong(own_.category, {Category::Trigger, Category::Actor, Category::Door}) &&
                               !isAmong(layerCategory_, {Category::Trigger, Category::Actor, Category::Door});
        return isObject(value_.kind) && !isScenery ? "@marker" : "";
    }

    std::string openTerrain() const {
        const Category category = own_.category != Category::None ? own_.category : layerCategory_;
        return isAmong(category, {Category::Street, Category::Footpath}) ? terrainOf(category) : "ground";
    }

    /// A tile that does not block becomes ground only in a floor layer. Elsewhere it leaves what is under it unchanged.
    std::string nonSolidOutcome() const {
        const bool isGround = value_.kind == ValueKind::Tile &&
                              (facts_.isBase || openTerrain() != "ground" || layerCategory_ == Category::Floor);
        return isGround ? openTerrain() : nonSolidObject();
    }

    std::string solidTerrain() const { return own_.category == Category::Water ? "deep-water" : "wall"; }

    Classification fromFlag(const CollisionFlag& flag, const std::string& owner) const {
        const std::string reason = owner + " property " + excerpt(flag.property) + " says so";
        if (flag.isSolid() && !value_.hasShapes)
            return stated(solidTerrain(), reason);
        if (flag.kind == CollisionFlag::Kind::Walkable && value_.kind != ValueKind::CollisionShape)
            return stated(isObject(value_.kind) && value_.kind != ValueKind::Area ? nonSolidObject() : openTerrain(),
                          reason);
        // Such a bridge may or may not open what lies under it, which reviseGuessesByOverlap() reports.
        if (value_.kind == ValueKind::Tile && !value_.hasShapes &&
            isAmong(Category::Passage, {own_.category, layerCategory_}))
            return stated("ground", reason);
        Classification classification =
            stated(nonSolidOutcome(), value_.hasShapes ? "its collision shapes say where it blocks" : reason);
        classification.priority = Priority::Art;
        return classification;
    }

    std::optional<std::string> terrainNamed(const Hints& hints) const {
        for (const std::string& name : hints.names)
            if (indexOfId(parsed_.terrains, name))
                return name;
        return std::nullopt;
    }

    /// Doubts a solid tile in a layer that is not solid, since a game may collide with only some of its layers.
    std::optional<Classification> conflictWithLayer() const {
        if (isObject(value_.kind) && value_.kind != ValueKind::TileObject)
            return std::nullopt;
        if ((layer_.hints.stated && !layer_.hints.stated->isSolid()) || layerCategory_ == Category::NonSolid)
            return fromLayer(guess("", "it is marked as solid, but its layer as not"));
        if (isAmong(layerCategory_, {Category::Overhead, Category::Effect}) && !layer_.hints.stated)
            return fromLayer(guess("", "it is marked as solid, but " + layerNameReason()));
        return std::nullopt;
    }

    std::optional<Classification> byOwnProperties() const {
        if (value_.kind == ValueKind::Point)
            return evident("@marker", "it is a point");
        if (isObject(value_.kind) && facts_.name.name == "markers")
            return fromLayer(stated("@marker", layerNameReason()));
        if (layer_.isParallax && !saysSolid(layer_.hints.stated))
            return fromLayer(layerCategory_ == Category::Collision
                                 ? guess("", layerNameReason() + ", but scrolls with parallax")
                                 : stated("", "its layer scrolls with parallax"));
        const std::optional<CollisionFlag>& flag = value_.own.stated;
        if (value_.hasShapes)
            return fromFlag({flag && !flag->isSolid() ? flag->kind : CollisionFlag::Kind::NotSolid}, "its");
        if (flag && !flag->isSolid())
            return fromFlag(*flag, "its");
        if (own_.category == Category::Trigger && !flag)
            return evident(nonSolidObject(), ownNameReason());
        if (isAmong(own_.category, {Category::NonSolid, Category::Walkable}) && !flag)
            return stated(own_.category == Category::Walkable && value_.kind != ValueKind::CollisionShape
                              ? "ground"
                              : nonSolidOutcome(),
                          ownNameReason());
        const bool isNamedSolid = isAmong(own_.category, {Category::Collision, Category::Solid}) && !own_.isAmbiguous;
        if (value_.kind == ValueKind::CollisionShape && !flag && own_.category == Category::Actor)
            return guess("wall", "it is a collision shape, but " + ownNameReason());
        if (flag || isNamedSolid || value_.kind == ValueKind::CollisionShape) {
            if (auto overruled = conflictWithLayer())
                return overruled;
            return flag ? fromFlag(*flag, "its")
                        : stated(solidTerrain(), isNamedSolid ? ownNameReason() : "it is a collision shape");
        }
        if (const auto terrain = terrainNamed(value_.own); terrain && !(*terrain == "ground" && isInSolidLayer()) &&
                                                           !(layer_.hints.stated && !layer_.hints.stated->isSolid()))
            return stated(*terrain, "it has the name of a terrain");
        return std::nullopt;
    }

    std::optional<Classification> byLayerOrTileset() const {
        if (isObject(value_.kind) && own_.category == Category::Actor &&
            (isInSolidLayer() || saysSolid(layer_.hints.stated)))
            return guess("@marker", ownNameReason() + ", though its layer is solid");
        if (layer_.hints.stated)
            return fromLayer(fromFlag(*layer_.hints.stated, "its layer's"));
        // A layer that is merely called "ground" may be anything.
        if (const auto terrain = terrainNamed({.names = {layer_.className}});
            terrain && own_.category == Category::None)
            return fromLayer(stated(*terrain, "its layer's class is a terrain"));
        if (value_.tilesetFlag) {
            const auto overruled = value_.tilesetFlag->isSolid() ? conflictWithLayer() : std::nullopt;
            if (overruled || value_.tilesetFlag->isSolid() || !isInSolidLayer())
                return overruled ? overruled : fromFlag(*value_.tilesetFlag, "its tileset's");
        }
        return std::nullopt;
    }

    std::optional<Classification> byOwnName() const {
        const bool isArt = value_.kind == ValueKind::Tile || value_.kind == ValueKind::TileObject;
        switch (own_.category) {
        case Category::Collision:
        case Category::Solid:
        case Category::Wall:
        case Category::Shallows:
        case Category::Water: {
            const std::string terrain = own_.category > Category::Wall ? terrainOf(own_.category) : "wall";
            if (isArt && !isInSolidLayer() && file_.hasCollisionLayer)
                return guess("", ownNameReason() + ", but the collision layer leaves it open");
            if (isArt && value_.tilesetMarksWalls && !isInSolidLayer())
                return guess(facts_.marksWalls ? nonSolidOutcome() : terrain,
                             ownNameReason() + ", but it is not marked as other tiles are");
            if (isArt && isAmong(layerCategory_, {Category::Overhead, Category::Effect, Category::NonSolid}))
                return fromLayer(guess("", ownNameReason() + ", but " + layerNameReason()));
            if (isObject(value_.kind) && isAmong(layerCategory_, {Category::Trigger, Category::Actor}) &&
                value_.kind != ValueKind::Entity)
                return guess("@marker", ownNameReason() + ", but " + layerNameReason());
            return evident(terrain, ownNameReason());
        }
        case Category::Hazard:
            return guess(isObject(value_.kind) && !isInSolidLayer() ? nonSolidObject() : "wall",
                         ownNameReason() + ", which may harm or block");
        case Category::Door:
            return guess(isObject(value_.kind) ? "@marker" : "ground", ownNameReason() + ", and may be shut");
        case Category::Passage: {
            Classification classification =
                evident(value_.kind == ValueKind::Entity ? "@marker" : "ground", ownNameReason());
            classification.priority = Priority::Stated;
            return classification;
        }
        case Category::Street:
        case Category::Footpath:
            return isInSolidLayer() && isArt ? std::nullopt : std::optional(evident(openTerrain(), ownNameReason()));
        case Category::Floor:
            if (isObject(value_.kind))
                return std::nullopt;
            if (isInSolidLayer())
                return guess("ground", ownNameReason() + ", but in a side view that is solid");
            return isArt ? std::nullopt : std::optional(evident("ground", ownNameReason()));
        case Category::Effect:
        case Category::Overhead:
        case Category::Decor:
        case Category::Actor:
            if (isInSolidLayer() || layerCategory_ == Category::Wall)
                return guess(isArt && own_.category != Category::Actor ? "wall" : nonSolidObject(),
                             ownNameReason() + ", but " + layerNameReason());
            return value_.kind == ValueKind::Tile ? std::nullopt
                                                  : std::optional(evident(nonSolidObject(), ownNameReason()));
        default:
            return std::nullopt;
        }
    }

    Classification inSolidLayer() const {
        if (facts_.isFull && facts_.unmarked > 1)
            return fromLayer(guess(isCommonest_ ? "ground" : "wall",
                                   "the layer covers the whole map, so one of its tiles must mean open ground"));
        // A tileset made for collision has a tile for each way of blocking, such as ledges.
        const bool hasCodes = value_.kind == ValueKind::Number
                                  ? own_.category == Category::None
                                  : value_.kind == ValueKind::Tile && isAmong(classifyName(value_.artNames).category,
                                                                              {Category::Collision, Category::Solid});
        if (hasCodes && facts_.unmarked > 1 && layerCategory_ == Category::Collision)
            return fromLayer(guess("wall", "the layer has several values, and some may not block"));
        return fromLayer(facts_.name.isAmbiguous ? evident("wall", layerNameReason())
                                                 : stated("wall", layerNameReason()));
    }

    Classification classifyObject() const {
        if (isInSolidLayer())
            return inSolidLayer();
        if (layerCategory_ == Category::Wall && (value_.kind != ValueKind::TileObject || !file_.statesWalls))
            return fromLayer(evident("wall", layerNameReason()));
        if (isAmong(layerCategory_, {Category::Trigger, Category::Effect, Category::NonSolid}) ||
            (layerCategory_ == Category::Actor && own_.category != Category::Prop))
            return fromLayer(evident(nonSolidObject(), layerNameReason()));
        if (value_.kind == ValueKind::Area &&
            isAmong(layerCategory_, {Category::Walkable, Category::Street, Category::Footpath, Category::Passage}))
            return fromLayer(evident(openTerrain(), layerNameReason()));
        if (value_.kind == ValueKind::Area && !terrainOf(layerCategory_).empty())
            return fromLayer(guess(terrainOf(layerCategory_), "the only sign is that " + layerNameReason()));
        if (value_.tilesetMarksWalls && own_.category != Category::Prop)
            return evident(nonSolidObject(), "its tileset marks the tiles that block, and not this one");
        if (file_.statesWalls && isAmong(layerCategory_, {Category::Overhead, Category::Decor}))
            return fromLayer(evident(nonSolidObject(), layerNameReason()));
        const bool isBare = value_.kind == ValueKind::Area && value_.own.names.empty();
        const bool isProp = own_.category == Category::Prop || layerCategory_ == Category::Prop;
        if (!file_.statesWalls && !layer_.isHidden && value_.kind != ValueKind::Entity &&
            (isProp || (isBare && !file_.namesWalls)))
            return guess("wall", "nothing in the file says what is solid");
        return guess(nonSolidObject(), "nothing says whether it is solid");
    }

    /// Classifies art whose name suggests something solid. `sign` says which name.
    Classification classifySolidArt(const std::string& terrain, const std::string& sign) const {
        if (file_.hasCollisionLayer && value_.kind == ValueKind::Tile)
            return guess(facts_.isBase ? "ground" : "", sign + ", but the collision layer leaves it open");
        if (facts_.marksWalls && value_.kind == ValueKind::Tile)
            return guess(nonSolidOutcome(), sign + ", but it is not marked as other tiles there are");
        return guess(terrain, "the only sign is that " + sign);
    }

    Classification classifyFloor() const {
        if (facts_.walkableCells > 0 && facts_.unmarked > 1 && !facts_.marksWalls)
            return guess(2 * facts_.walkableCells > facts_.cells ? "wall" : "ground",
                         "it is not marked as walkable, as other tiles are");
        const Category look = own_.category == Category::None ? classifyName(value_.artNames).category : own_.category;
        if (!file_.statesWalls && isAmong(look, {Category::Wall, Category::Water, Category::Prop}) &&
            facts_.unmarked > 1)
            return guess(look == Category::Water ? "deep-water" : "wall", "the only sign is the name of its art");
        if (file_.statesWalls && file_.marksTooFew && facts_.unmarked > 1)
            return guess(openTerrain(), "the file marks too few tiles as solid for those to be all");
        if (file_.statesWalls || (facts_.unmarked == 1 && (facts_.isFull || file_.namesWalls)))
            return evident(openTerrain(),
                           file_.statesWalls ? "the file marks what blocks, and not this" : "it is the only floor");
        return guess(openTerrain(), "nothing says which of the layer's tiles are solid");
    }

    Classification classifyTile() const {
        if (isInSolidLayer())
            return inSolidLayer();
        switch (layerCategory_) {
        case Category::Trigger:
        case Category::Effect:
            return fromLayer(evident("", layerNameReason()));
        case Category::NonSolid:
            return fromLayer(stated(nonSolidOutcome(), layerNameReason()));
        case Category::Walkable:
            return fromLayer(stated("ground", layerNameReason()));
        case Category::Overhead:
        case Category::Decor:
            return fromLayer(file_.statesWalls ? evident("", layerNameReason())
                                               : guess("", layerNameReason() + ", but no tile is marked as solid"));
        case Category::Actor:
            return fromLayer(guess("", layerNameReason() + ", but such tiles block in some games"));
        case Category::Passage: {
            Classification classification = evident("ground", layerNameReason());
            classification.priority = Priority::Stated;
            return fromLayer(classification);
        }
        case Category::Wall:
            if (facts_.isFull && facts_.unmarked > 1 && !facts_.marksWalls && !file_.hasCollisionLayer)
                return inSolidLayer();
            if (value_.kind == ValueKind::Number ||
                !(file_.hasCollisionLayer || facts_.marksWalls || value_.tilesetMarksWalls))
                return fromLayer(evident("wall", layerNameReason()));
            return classifySolidArt("wall", layerNameReason());
        case Category::Shallows:
        case Category::Water:
            return classifySolidArt(terrainOf(layerCategory_), layerNameReason());
        case Category::Hazard:
            return classifySolidArt("wall", layerNameReason());
        case Category::Door:
            return guess("", layerNameReason() + ", and they may be shut");
        default:
            break;
        }
        if (value_.kind == ValueKind::Number) {
            const bool isFloor = own_.category == Category::Material ||
                                 (layerCategory_ != Category::None && layerCategory_ != Category::Prop &&
                                  own_.category != Category::Prop) ||
                                 (facts_.isFull && isCommonest_);
            return guess(isFloor && (file_.hasCollisionLayer || facts_.isFull || layerCategory_ != Category::None)
                             ? openTerrain()
                             : "wall",
                         "nothing says whether it is solid");
        }
        // Engines differ here: Phaser's Matter physics, for one, gives such a tile a square body.
        if (file_.hasOnlyShapes && !facts_.isFull && !isAmong(layerCategory_, {Category::Street, Category::Footpath}))
            return guess(nonSolidOutcome(),
                         "it has no collision shape, but some games take such a tile for wholly solid");
        if ((facts_.isBase && facts_.isFull) || (layerCategory_ != Category::None && layerCategory_ != Category::Prop))
            return classifyFloor();
        if (facts_.marksWalls || (value_.tilesetMarksWalls && layerCategory_ != Category::Prop))
            return evident(nonSolidOutcome(), "its tileset marks the tiles that block, and not this one");
        if (file_.hasCollisionLayer && !layer_.isHidden &&
            (facts_.isUnnamed || (facts_.isBase && layerCategory_ == Category::None)))
            return evident(nonSolidOutcome(), "it is art, and the collision layer leaves it open");
        if (layer_.isHidden || file_.statesWalls || (file_.namesWalls && layerCategory_ != Category::Prop))
            return guess("", "nothing says whether it is solid");
        return guess("wall", "nothing in the file says what is solid");
    }

    const ParsedSource& parsed_;
    const FileFacts& file_;
    const Evidence& value_;
    const LayerEvidence& layer_;
    const LayerFacts& facts_;
    ClassifiedName own_;
    Category layerCategory_; ///< The category of the layer's name.
    bool isCommonest_;
};

} // namespace

Classification classifyValue(const ParsedSource& parsed, const FileFacts& file, ValueRef value) {
    return ValueClassifier(parsed, file, value).classification();
}

} // namespace waywright::formats
