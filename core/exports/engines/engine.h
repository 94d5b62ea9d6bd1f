#pragma once

#include <QString>

#include <array>

namespace lozenge {

enum class Engine : std::uint8_t { Godot, Phaser, Love };

struct EngineFacts {
    Engine engine;
    QStringView id; ///< As the command line spells it.
    QStringView title;
    QStringView mapSuffix;
    QStringView worldSuffix;
};

inline constexpr std::array<EngineFacts, 3> kEngines{{{Engine::Godot, u"godot", u"Godot", u".tscn", u".world.tscn"},
                                                      {Engine::Phaser, u"phaser", u"Phaser", u".tmj", u".world.json"},
                                                      {Engine::Love, u"love", u"LÖVE", u".lua", u".world.lua"}}};

constexpr const EngineFacts &factsOf(Engine engine) { return kEngines[static_cast<std::size_t>(engine)]; }

} // namespace lozenge
