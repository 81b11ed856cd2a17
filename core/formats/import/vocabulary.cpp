#include "import/vocabulary.h"

#include <waywright/formats/text_tools.h>

#include <array>
#include <unordered_map>

namespace waywright::formats {
namespace {

/// The words of each Category, in the enum's order.
constexpr std::array<std::string_view, static_cast<std::size_t>(Category::None)> wordsByCategory{
    "camera cam viewport trigger spawn spawner spawnpoint respawn sensor checkpoint waypoint",
    "shadow shading sky cloud parallax lighting fog weather particle backdrop reflection",
    "ghost intangible noclip passthrough walkthrough",
    "collision collider colision colisione colisao kollision kollisionen collisione blocked hitbox",
    "collide collidable collideable colliding solid blocking blocker impassable impassible obstacle obstruction "
    "impassability solidity obstructed barrier obstaculo hinderni",
    "walkable walkability passability passable passible navigable traversable pathable navmesh navigation nav",
    "above overhead roof rooftop canopy ceiling over overlay",
    "decor decoration decorative deco detail decal ornament foreground fg fringe top upper front",
    "bridge ladder stair staircase stairway ramp dock pier plank vine rope doorway opening gap passage tunnel",
    "door gate portcullis",
    "wall fence cliff hedge railing palisade mur muro pared parede wand mauer",
    "shallow ford puddle",
    "water lake sea river ocean pond agua eau wasser",
    "lava pit hole chasm abyss void spike",
    "player hero npc enemy monster mob guard character start goal finish item coin gem pickup collectible collectable "
    "loot key zone area region event marker exit entrance warp portal teleport teleporter music sound audio light text "
    "label "
    "route patrol button switch lever target",
    "street road",
    "footpath sidewalk pavement",
    "floor flooring ground terrain background bg base below path carpet rug empty open air free suelo sol boden",
    "tree bush rock boulder stump pillar column statue building house mountain furniture table crate barrel chest box "
    "block bound boundary border platform",
    "grass dirt sand snow mud stone gravel earth",
};

Category categoryOfWord(std::string_view word) {
    static const auto categories = [] {
        std::unordered_map<std::string_view, Category> all;
        for (std::size_t category = 0; category < wordsByCategory.size(); ++category)
            for (const std::string_view known : splitFields(wordsByCategory[category], ""))
                all.emplace(known, static_cast<Category>(category));
        return all;
    }();
    const auto found = categories.find(word);
    return found == categories.end() ? Category::None : found->second;
}

bool isNegation(std::string_view word) {
    return isListed(word, "no not non un never without ignore disable cannot cant dont");
}

std::string singular(std::string word) {
    if (word.size() > 4 && word.ends_with("ies"))
        return word.replace(word.size() - 3, 3, "y");
    if (word.ends_with("xes") || word.ends_with("shes") || word.ends_with("ches"))
        word.pop_back(), word.pop_back();
    else if (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("llis"))
        word.pop_back();
    return word;
}

/// Adds a word, splitting compounds such as "nocollision" and "wallslayer".
void addWord(std::vector<std::string>& words, const std::string& written) {
    std::string word = singular(written);
    for (const std::string_view ending : {"layer", "map", "tile", "mask", "object", "box", "zone", "area"})
        if (categoryOfWord(word) == Category::None && word.size() > ending.size() + 2 && word.ends_with(ending))
            if (std::string stem = singular(word.substr(0, word.size() - ending.size()));
                categoryOfWord(stem) != Category::None || stem.starts_with("no"))
                word = std::move(stem);
    for (const std::string_view start : {"non", "not", "no", "un", "is"})
        if (categoryOfWord(word) == Category::None && word.starts_with(start))
            if (const std::string rest = word.substr(start.size());
                categoryOfWord(rest) != Category::None || rest == "walk") {
                words.emplace_back(start);
                word = rest;
            }
    words.push_back(std::move(word));
}

} // namespace

std::vector<std::string> wordsOf(std::string_view name) {
    const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    const auto isUpper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    std::vector<std::string> words;
    std::string word;
    for (std::size_t at = 0; at <= name.size(); ++at) {
        const bool isLetter = isLower(at) || isUpper(at) || (at < name.size() && (name[at] & 0x80) != 0);
        // The last capital of "NPCSpawn" starts a word, but not that of "NPCs".
        const bool startsWord = isUpper(at) && at > 0 && (isLower(at - 1) || (isLower(at + 1) && isLower(at + 2)));
        if ((!isLetter || startsWord) && !word.empty()) {
            addWord(words, lowerCase(word));
            word.clear();
        }
        if (isLetter)
            word += name[at];
    }
    return words;
}

bool isListed(std::string_view word, std::string_view list) {
    for (std::size_t at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1))
        if ((at == 0 || list[at - 1] == ' ') && (at + word.size() == list.size() || list[at + word.size()] == ' '))
            return true;
    return false;
}

bool hasAnyOf(std::span<const std::string> words, std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return isListed(word, list); });
}

ClassifiedName classifyName(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    ClassifiedName found{.name = std::string(name)};
    bool mayBlock = false;
    for (std::size_t at = 0; at < words.size(); ++at) {
        Category category = categoryOfWord(words[at]);
        const bool isNegated = (at > 0 && isNegation(words[at - 1])) ||
                               (at + 1 < words.size() && isListed(words[at + 1], "free off disabled"));
        if (isListed(words[at], "walk pass go entry") && at > 0 && (isNegated || words[at - 1] == "can"))
            category = Category::Walkable;
        if (isNegated)
            category = blocks(category)                 ? Category::NonSolid
                       : category == Category::Walkable ? Category::Solid
                                                        : Category::None;
        mayBlock = mayBlock || blocks(category);
        found.category = std::min(found.category, category);
    }
    // A collision layer for bullets may not stop the player, and neither may an old one, a fake wall or a solid coin.
    const bool isQualified = hasAnyOf(words, "back background bg bullet projectile enemy npc monster sight oneway one "
                                             "old backup unused copy temp fake false secret illusory breakable "
                                             "destructible coin gem pickup collectible loot");
    const bool isRoadBlock =
        isAmong(found.category, {Category::Street, Category::Footpath, Category::Passage}) &&
        std::ranges::any_of(words, [](const std::string& word) { return categoryOfWord(word) == Category::Prop; });
    found.isAmbiguous =
        isRoadBlock || (mayBlock && found.category > Category::Effect && (!blocks(found.category) || isQualified));
    return found;
}

ClassifiedName classifyName(std::span<const std::string> names) {
    ClassifiedName found;
    for (const std::string& name : names) {
        ClassifiedName next = classifyName(name);
        const bool isClearer = (found.category >= Category::Prop && next.category < found.category) ||
                               (found.category >= Category::Wall && next.category <= Category::Solid);
        if (isClearer)
            found = std::move(next);
    }
    return found;
}

bool isDefaultName(std::string_view name) {
    return std::ranges::all_of(wordsOf(name), [](const std::string& word) {
        return isListed(word, "tile object image layer unnamed group value colour copy of");
    });
}

bool isOnlyAboutBlocking(std::string_view name) {
    return std::ranges::all_of(wordsOf(name), [](const std::string& word) {
        const Category category = categoryOfWord(word);
        return blocks(category) || category == Category::NonSolid || category == Category::Walkable ||
               isNegation(word) ||
               isListed(word,
                        "is ha can be ge tile layer type kind mode player enabled enable active value flag walk pass "
                        "on by for with movement block sensor trigger free off disabled");
    });
}

} // namespace waywright::formats
