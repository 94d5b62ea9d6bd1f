// Picking, neighbours, distance and depth for one layer, as source code for a game.
#pragma once

#include "core/inspect/game_layer.h"

namespace lozenge {

struct CodeLanguage {
    QString id; ///< As on the command line.
    QString title;
};

std::vector<CodeLanguage> codeLanguages();

/// `language` is an id from codeLanguages(). On a layer with parallax the functions with pixels also take the view's
/// centre.
QString pickingCode(const GameLayer &layer, const QString &language);
/// A statement that checks pickingCode()'s function, or the game's own, at one point.
QString pickingTestCase(const GameLayer &layer, const QString &language, WorldPoint point, WorldPoint camera);

} // namespace lozenge
