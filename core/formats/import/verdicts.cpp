#include "import/verdicts.h"


#include <waywright/base/text.h>

namespace waywright::formats {
namespace {

Verdict stated(std::string becomes, std::string reason) {
    return {{std::move(becomes), Basis::Stated, std::move(reason)}, Rank::Stated};
}

Verdict evident(std::string becomes, std::string reason) {
    const Rank rank = becomes == "wall" ? Rank::Stated : Rank::Art;
    return {{std::move(becomes), Basis::Evident, std::move(reason)}, rank};
}

Verdict guess(std::string becomes, std::string doubt) {
    return {{std::move(becomes), Basis::Guess, std::move(doubt)}};
}

Verdict ofLayer(Verdict verdict) {
    verdict.isOfLayer = true;
    return verdict;
}

std::string terrainOf(Sense sense) {
    switch (sense) {
    case Sense::Shallows:
        return "shallow-water";
    case Sense::Water:
        return "deep-water";
    case Sense::Street:
        return "street";
    case Sense::Footpath:
        return "footpath";
    default:
        return {};
    }
}

Verdict judgeReference(const Evidence& value) {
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
    if (!kindIn(owner).empty() || (leadsOn && senseOf(value.own.names).sense != Sense::Actor))
        return guess("", "it may lead to the object that it names, but does not say so");
    return evident("", "it does not say that it leads anywhere");
}

/// One value, in its layer and its file.
class Case {
public:
    Case(const Reading& reading, const FileFacts& file, ValueRef value)
        : reading_(reading), file_(file), value_(reading.evidenceOf(value)), layer_(reading.evidence[value.layer]),
          facts_(file.layers[value.layer]), own_(senseOf(value_.own.names)), sense_(facts_.name.sense),
          isCommonest_(facts_.commonest == value.value) {}

    Verdict verdict() const {
        if (value_.form == Form::Reference)
            return judgeReference(value_);
        std::optional<Verdict> said = byOwnWord();
        said = said ? said : byOuterWord();
        said = said ? said : byOwnName();
        Verdict verdict = said ? *said : isObject(value_.form) ? ofObject() : ofTile();
        const std::string& odd = value_.own.oddProperty.empty() ? layer_.signs.oddProperty : value_.own.oddProperty;
        const bool isWall = verdict.outcome.becomes == "wall";
        const auto doubt = [&](const std::string& reason) {
            verdict.outcome = {verdict.outcome.becomes, Basis::Guess, reason};
        };
        if (!odd.empty() && !value_.own.stated && value_.form != Form::Point && !layer_.isParallax)
            doubt("only the game knows what the property " + excerpt(odd) + " does");
        else if (value_.isUnread && verdict.outcome.basis != Basis::Stated)
            doubt("its tileset or template, which may say what is solid, cannot be read");
        else if (isWall && value_.hasUnclearSize)
            doubt("it is larger than a cell, and may block more or less than this");
        else if (isWall && verdict.isOfLayer && verdict.outcome.basis != Basis::Guess && facts_.isNearlyFull &&
                 facts_.unmarked > 1)
            doubt("the layer covers nearly the whole map, so one of its tiles may mean open ground");
        else if (verdict.outcome.basis == Basis::Evident && (own_.isMixed || facts_.name.isMixed))
            doubt("the name " + excerpt((own_.isMixed ? own_ : facts_.name).name) + " can be read either way");
        else if (const std::string word = unknownWord(verdict); !word.empty())
            doubt("only the game knows what " + word + " means");
        if (sense_ == Sense::Collision) {
            verdict.rank = Rank::CollisionLayer;
            verdict.isOfLayer = true;
        }
        return verdict;
    }

private:
    std::string layerIsCalled() const { return "its layer is called " + excerpt(facts_.name.name); }
    std::string isCalled() const { return "it is called " + excerpt(own_.name); }
    bool isInSolidLayer() const { return isAmong(sense_, {Sense::Collision, Sense::Solid}); }

    /// A word that the verdict has not heeded, and that may be the game's own for "solid" or "open".
    std::string unknownWord(const Verdict& verdict) const {
        const bool isTile = value_.form == Form::Tile || value_.form == Form::Number;
        if (!isTile || verdict.outcome.basis == Basis::Guess || value_.own.stated || layer_.isParallax ||
            isAmong(sense_, {Sense::Trigger, Sense::Effect}))
            return {};
        const bool isEvident = verdict.outcome.basis == Basis::Evident;
        if (!value_.own.unknownFlag.empty() && (isEvident || verdict.isOfLayer))
            return "its property " + excerpt(value_.own.unknownFlag);
        if (!layer_.signs.unknownFlag.empty() && isEvident)
            return "its layer's property " + excerpt(layer_.signs.unknownFlag);
        const bool isWall = verdict.outcome.becomes == "wall";
        const bool isOpenOrCode = !isWall || (value_.form == Form::Number && facts_.unmarked < layer_.values.size());
        if (isEvident && isOpenOrCode && !value_.own.names.empty() &&
            (own_.sense == Sense::None || (own_.sense == Sense::Prop && !isWall)))
            return "its name " + excerpt(value_.own.names.front());
        return {};
    }

    /// Left out, unless the game may want to look it up.
    std::string harmless() const {
        const bool isScenery = value_.form == Form::TileObject &&
                               !isAmong(own_.sense, {Sense::Trigger, Sense::Actor, Sense::Door}) &&
                               !isAmong(sense_, {Sense::Trigger, Sense::Actor, Sense::Door});
        return isObject(value_.form) && !isScenery ? "@marker" : "";
    }

    std::string openTerrain() const {
        const Sense sense = own_.sense != Sense::None ? own_.sense : sense_;
        return isAmong(sense, {Sense::Street, Sense::Footpath}) ? terrainOf(sense) : "ground";
    }

    /// What does not block leaves alone whatever lies under it.
    std::string notSolid() const {
        const bool isGround =
            value_.form == Form::Tile && (facts_.isBase || openTerrain() != "ground" || sense_ == Sense::Floor);
        return isGround ? openTerrain() : harmless();
    }

    std::string solid() const { return own_.sense == Sense::Water ? "deep-water" : "wall"; }

    Verdict following(const Statement& statement, const std::string& owner) const {
        const std::string reason = owner + " property " + excerpt(statement.property) + " says so";
        if (statement.isSolid() && !value_.hasShapes)
            return stated(solid(), reason);
        if (statement.kind == Statement::Kind::Walkable && value_.form != Form::CollisionShape)
            return stated(isObject(value_.form) && value_.form != Form::Area ? harmless() : openTerrain(), reason);
        // Such a bridge may or may not open what lies under it, which weighDoubts() reports.
        if (value_.form == Form::Tile && !value_.hasShapes && isAmong(Sense::Passage, {own_.sense, sense_}))
            return stated("ground", reason);
        Verdict verdict = stated(notSolid(), value_.hasShapes ? "its collision shapes say where it blocks" : reason);
        verdict.rank = Rank::Art;
        return verdict;
    }

    std::optional<std::string> terrainNamed(const Signs& signs) const {
        for (const std::string& name : signs.names)
            if (indexOfId(reading_.terrains, name))
                return name;
        return std::nullopt;
    }

    /// A tile keeps its properties and shapes in any layer, though a game may collide with only some layers.
    std::optional<Verdict> againstLayer() const {
        if (isObject(value_.form) && value_.form != Form::TileObject)
            return std::nullopt;
        if ((layer_.signs.stated && !layer_.signs.stated->isSolid()) || sense_ == Sense::Harmless)
            return ofLayer(guess("", "it is marked as solid, but its layer as not"));
        if (isAmong(sense_, {Sense::Overhead, Sense::Effect}) && !layer_.signs.stated)
            return ofLayer(guess("", "it is marked as solid, but " + layerIsCalled()));
        return std::nullopt;
    }

    std::optional<Verdict> byOwnWord() const {
        if (value_.form == Form::Point)
            return evident("@marker", "it is a point");
        if (isObject(value_.form) && facts_.name.name == "markers")
            return ofLayer(stated("@marker", layerIsCalled()));
        if (layer_.isParallax && !saysSolid(layer_.signs.stated))
            return ofLayer(sense_ == Sense::Collision ? guess("", layerIsCalled() + ", but scrolls with parallax")
                                                      : stated("", "its layer scrolls with parallax"));
        const std::optional<Statement>& said = value_.own.stated;
        if (value_.hasShapes)
            return following({said && !said->isSolid() ? said->kind : Statement::Kind::NotSolid}, "its");
        if (said && !said->isSolid())
            return following(*said, "its");
        if (own_.sense == Sense::Trigger && !said)
            return evident(harmless(), isCalled());
        if (isAmong(own_.sense, {Sense::Harmless, Sense::Walkable}) && !said)
            return stated(own_.sense == Sense::Walkable && value_.form != Form::CollisionShape ? "ground" : notSolid(),
                          isCalled());
        const bool isNamedSolid = isAmong(own_.sense, {Sense::Collision, Sense::Solid}) && !own_.isMixed;
        if (value_.form == Form::CollisionShape && !said && own_.sense == Sense::Actor)
            return guess("wall", "it is a collision shape, but " + isCalled());
        if (said || isNamedSolid || value_.form == Form::CollisionShape) {
            if (auto overruled = againstLayer())
                return overruled;
            return said ? following(*said, "its")
                        : stated(solid(), isNamedSolid ? isCalled() : "it is a collision shape");
        }
        if (const auto terrain = terrainNamed(value_.own); terrain && !(*terrain == "ground" && isInSolidLayer()) &&
                                                           !(layer_.signs.stated && !layer_.signs.stated->isSolid()))
            return stated(*terrain, "it has the name of a terrain");
        return std::nullopt;
    }

    std::optional<Verdict> byOuterWord() const {
        if (isObject(value_.form) && own_.sense == Sense::Actor && (isInSolidLayer() || saysSolid(layer_.signs.stated)))
            return guess("@marker", isCalled() + ", though its layer is solid");
        if (layer_.signs.stated)
            return ofLayer(following(*layer_.signs.stated, "its layer's"));
        // A layer that is merely called "ground" may be anything.
        if (const auto terrain = terrainNamed({.names = {layer_.className}}); terrain && own_.sense == Sense::None)
            return ofLayer(stated(*terrain, "its layer's class is a terrain"));
        if (value_.ofTileset) {
            const auto overruled = value_.ofTileset->isSolid() ? againstLayer() : std::nullopt;
            if (overruled || value_.ofTileset->isSolid() || !isInSolidLayer())
                return overruled ? overruled : following(*value_.ofTileset, "its tileset's");
        }
        return std::nullopt;
    }

    std::optional<Verdict> byOwnName() const {
        const bool isArt = value_.form == Form::Tile || value_.form == Form::TileObject;
        switch (own_.sense) {
        case Sense::Collision:
        case Sense::Solid:
        case Sense::Wall:
        case Sense::Shallows:
        case Sense::Water: {
            const std::string terrain = own_.sense > Sense::Wall ? terrainOf(own_.sense) : "wall";
            if (isArt && !isInSolidLayer() && file_.hasCollisionLayer)
                return guess("", isCalled() + ", but the collision layer leaves it open");
            if (isArt && value_.tilesetMarksWalls && !isInSolidLayer())
                return guess(facts_.marksWalls ? notSolid() : terrain,
                             isCalled() + ", but it is not marked as other tiles are");
            if (isArt && isAmong(sense_, {Sense::Overhead, Sense::Effect, Sense::Harmless}))
                return ofLayer(guess("", isCalled() + ", but " + layerIsCalled()));
            if (isObject(value_.form) && isAmong(sense_, {Sense::Trigger, Sense::Actor}) && value_.form != Form::Entity)
                return guess("@marker", isCalled() + ", but " + layerIsCalled());
            return evident(terrain, isCalled());
        }
        case Sense::Hazard:
            return guess(isObject(value_.form) && !isInSolidLayer() ? harmless() : "wall",
                         isCalled() + ", which may harm or block");
        case Sense::Door:
            return guess(isObject(value_.form) ? "@marker" : "ground", isCalled() + ", and may be shut");
        case Sense::Passage: {
            Verdict verdict = evident(value_.form == Form::Entity ? "@marker" : "ground", isCalled());
            verdict.rank = Rank::Stated;
            return verdict;
        }
        case Sense::Street:
        case Sense::Footpath:
            return isInSolidLayer() && isArt ? std::nullopt : std::optional(evident(openTerrain(), isCalled()));
        case Sense::Floor:
            if (isObject(value_.form))
                return std::nullopt;
            if (isInSolidLayer())
                return guess("ground", isCalled() + ", but in a side view that is solid");
            return isArt ? std::nullopt : std::optional(evident("ground", isCalled()));
        case Sense::Effect:
        case Sense::Overhead:
        case Sense::Decor:
        case Sense::Actor:
            if (isInSolidLayer() || sense_ == Sense::Wall)
                return guess(isArt && own_.sense != Sense::Actor ? "wall" : harmless(),
                             isCalled() + ", but " + layerIsCalled());
            return value_.form == Form::Tile ? std::nullopt : std::optional(evident(harmless(), isCalled()));
        default:
            return std::nullopt;
        }
    }

    Verdict inSolidLayer() const {
        if (facts_.isFull && facts_.unmarked > 1)
            return ofLayer(guess(isCommonest_ ? "ground" : "wall",
                                 "the layer covers the whole map, so one of its tiles must mean open ground"));
        // A tileset made for collision has a tile for each way of blocking, such as ledges.
        const bool hasCodes =
            value_.form == Form::Number
                ? own_.sense == Sense::None
                : value_.form == Form::Tile && isAmong(senseOf(value_.looks).sense, {Sense::Collision, Sense::Solid});
        if (hasCodes && facts_.unmarked > 1 && sense_ == Sense::Collision)
            return ofLayer(guess("wall", "the layer has several values, and some may not block"));
        return ofLayer(facts_.name.isMixed ? evident("wall", layerIsCalled()) : stated("wall", layerIsCalled()));
    }

    Verdict ofObject() const {
        if (isInSolidLayer())
            return inSolidLayer();
        if (sense_ == Sense::Wall && (value_.form != Form::TileObject || !file_.statesWalls))
            return ofLayer(evident("wall", layerIsCalled()));
        if (isAmong(sense_, {Sense::Trigger, Sense::Effect, Sense::Harmless}) ||
            (sense_ == Sense::Actor && own_.sense != Sense::Prop))
            return ofLayer(evident(harmless(), layerIsCalled()));
        if (value_.form == Form::Area &&
            isAmong(sense_, {Sense::Walkable, Sense::Street, Sense::Footpath, Sense::Passage}))
            return ofLayer(evident(openTerrain(), layerIsCalled()));
        if (value_.form == Form::Area && !terrainOf(sense_).empty())
            return ofLayer(guess(terrainOf(sense_), "the only sign is that " + layerIsCalled()));
        if (value_.tilesetMarksWalls && own_.sense != Sense::Prop)
            return evident(harmless(), "its tileset marks the tiles that block, and not this one");
        if (file_.statesWalls && isAmong(sense_, {Sense::Overhead, Sense::Decor}))
            return ofLayer(evident(harmless(), layerIsCalled()));
        const bool isBare = value_.form == Form::Area && value_.own.names.empty();
        const bool isProp = own_.sense == Sense::Prop || sense_ == Sense::Prop;
        if (!file_.statesWalls && !layer_.isHidden && value_.form != Form::Entity &&
            (isProp || (isBare && !file_.namesWalls)))
            return guess("wall", "nothing in the file says what is solid");
        return guess(harmless(), "nothing says whether it is solid");
    }

    /// Art whose name or look is that of something solid.
    Verdict ofSolidLook(const std::string& terrain, const std::string& sign) const {
        if (file_.hasCollisionLayer && value_.form == Form::Tile)
            return guess(facts_.isBase ? "ground" : "", sign + ", but the collision layer leaves it open");
        if (facts_.marksWalls && value_.form == Form::Tile)
            return guess(notSolid(), sign + ", but it is not marked as other tiles there are");
        return guess(terrain, "the only sign is that " + sign);
    }

    Verdict ofFloor() const {
        if (facts_.walkableCells > 0 && facts_.unmarked > 1 && !facts_.marksWalls)
            return guess(2 * facts_.walkableCells > facts_.cells ? "wall" : "ground",
                         "it is not marked as walkable, as other tiles are");
        const Sense look = own_.sense == Sense::None ? senseOf(value_.looks).sense : own_.sense;
        if (!file_.statesWalls && isAmong(look, {Sense::Wall, Sense::Water, Sense::Prop}) && facts_.unmarked > 1)
            return guess(look == Sense::Water ? "deep-water" : "wall", "the only sign is the name of its art");
        if (file_.statesWalls && file_.marksTooFew && facts_.unmarked > 1)
            return guess(openTerrain(), "the file marks too few tiles as solid for those to be all");
        if (file_.statesWalls || (facts_.unmarked == 1 && (facts_.isFull || file_.namesWalls)))
            return evident(openTerrain(),
                           file_.statesWalls ? "the file marks what blocks, and not this" : "it is the only floor");
        return guess(openTerrain(), "nothing says which of the layer's tiles are solid");
    }

    Verdict ofTile() const {
        if (isInSolidLayer())
            return inSolidLayer();
        switch (sense_) {
        case Sense::Trigger:
        case Sense::Effect:
            return ofLayer(evident("", layerIsCalled()));
        case Sense::Harmless:
            return ofLayer(stated(notSolid(), layerIsCalled()));
        case Sense::Walkable:
            return ofLayer(stated("ground", layerIsCalled()));
        case Sense::Overhead:
        case Sense::Decor:
            return ofLayer(file_.statesWalls ? evident("", layerIsCalled())
                                             : guess("", layerIsCalled() + ", but no tile is marked as solid"));
        case Sense::Actor:
            return ofLayer(guess("", layerIsCalled() + ", but such tiles block in some games"));
        case Sense::Passage: {
            Verdict verdict = evident("ground", layerIsCalled());
            verdict.rank = Rank::Stated;
            return ofLayer(verdict);
        }
        case Sense::Wall:
            if (facts_.isFull && facts_.unmarked > 1 && !facts_.marksWalls && !file_.hasCollisionLayer)
                return inSolidLayer();
            if (value_.form == Form::Number ||
                !(file_.hasCollisionLayer || facts_.marksWalls || value_.tilesetMarksWalls))
                return ofLayer(evident("wall", layerIsCalled()));
            return ofSolidLook("wall", layerIsCalled());
        case Sense::Shallows:
        case Sense::Water:
            return ofSolidLook(terrainOf(sense_), layerIsCalled());
        case Sense::Hazard:
            return ofSolidLook("wall", layerIsCalled());
        case Sense::Door:
            return guess("", layerIsCalled() + ", and they may be shut");
        default:
            break;
        }
        if (value_.form == Form::Number) {
            const bool isFloor = own_.sense == Sense::Material ||
                                 (sense_ != Sense::None && sense_ != Sense::Prop && own_.sense != Sense::Prop) ||
                                 (facts_.isFull && isCommonest_);
            return guess(isFloor && (file_.hasCollisionLayer || facts_.isFull || sense_ != Sense::None) ? openTerrain()
                                                                                                        : "wall",
                         "nothing says whether it is solid");
        }
        // Engines differ here: Phaser's Matter physics, for one, gives such a tile a square body.
        if (file_.hasOnlyShapes && !facts_.isFull && !isAmong(sense_, {Sense::Street, Sense::Footpath}))
            return guess(notSolid(), "it has no collision shape, but some games take such a tile for wholly solid");
        if ((facts_.isBase && facts_.isFull) || (sense_ != Sense::None && sense_ != Sense::Prop))
            return ofFloor();
        if (facts_.marksWalls || (value_.tilesetMarksWalls && sense_ != Sense::Prop))
            return evident(notSolid(), "its tileset marks the tiles that block, and not this one");
        if (file_.hasCollisionLayer && !layer_.isHidden &&
            (facts_.isUnnamed || (facts_.isBase && sense_ == Sense::None)))
            return evident(notSolid(), "it is art, and the collision layer leaves it open");
        if (layer_.isHidden || file_.statesWalls || (file_.namesWalls && sense_ != Sense::Prop))
            return guess("", "nothing says whether it is solid");
        return guess("wall", "nothing in the file says what is solid");
    }

    const Reading& reading_;
    const FileFacts& file_;
    const Evidence& value_;
    const LayerEvidence& layer_;
    const LayerFacts& facts_;
    NameSense own_;
    Sense sense_; ///< Of the layer's name.
    bool isCommonest_;
};

} // namespace

Verdict verdictOf(const Reading& reading, const FileFacts& file, ValueRef value) {
    return Case(reading, file, value).verdict();
}

} // namespace waywright::formats
