#include "widgets/world/crossing.h"

#include "core/base/tr.h"
#include "core/project/project.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QAction>

#include <ranges>

namespace lozenge {

std::shared_ptr<Crossing> Crossing::of(Workspace &workspace, WorldView &view, CellRect reach)
{
    Document &document = view.editor().document();
    const WorldRect area = document.map().grid().bounds(reach);
    std::vector<std::shared_ptr<MemberFile>> files;
    std::vector<JoinedMap::Neighbour> neighbours;
    // Front first, as a cell belongs to the map that is seen there.
    for (const WorldView::Seen &member : view.seen(0) | std::views::reverse) {
        const std::shared_ptr<MemberFile> &file = view.world().members()[member.index].file;
        if (member.area.intersected(area).empty() || !file->map || file->document == &document
            || std::ranges::contains(files, file) || view.world().store().dropIfStale(*file))
            continue;
        files.push_back(file);
        neighbours.push_back({*file->map, view.world().plotOf(member.index)->position - view.plot().position});
    }
    if (files.empty())
        return nullptr;
    JoinedMap joined(document.map(), neighbours, reach);
    return joined.crossesBorders() ? std::make_shared<Crossing>(workspace, document, files, std::move(joined))
                                   : nullptr;
}

Crossing::Crossing(Workspace &workspace, Document &document, std::vector<std::shared_ptr<MemberFile>> files,
                   JoinedMap joined)
    : m_workspace(workspace), m_document(&document), m_own(document.map()), m_files(std::move(files)),
      m_joined(std::move(joined))
{
    for (const std::shared_ptr<MemberFile> &file : m_files)
        m_versions.push_back(file->version);
}

bool Crossing::isCurrent() const
{
    return m_document && m_document->map() == m_own
        && std::ranges::equal(m_files, m_versions, {}, [](const auto &file) { return file->version; });
}

Map Crossing::preview(const Map &edited)
{
    endPreview();
    JoinedMap::Parts parts = m_joined.split(edited);
    for (auto &[index, map] : parts.neighbours)
        m_files[index]->preview = std::make_shared<const Map>(std::move(map));
    return std::move(parts.own);
}

void Crossing::endPreview()
{
    for (const std::shared_ptr<MemberFile> &file : m_files)
        file->preview.reset();
}

void Crossing::apply(const QString &text, Edited edited)
{
    endPreview();
    JoinedMap::Parts parts = m_joined.split(edited.map);
    const auto isAsRead = [this](const auto &part) {
        const MemberFile &file = *m_files[part.first];
        return file.document || DiskStamp::of(file.file.path) == file.stamp;
    };
    if (!isCurrent() || !std::ranges::all_of(parts.neighbours, isAsRead)) {
        m_workspace.notify(Error{Tr::tr("%1: a map changed meanwhile, so nothing was done.").arg(text)});
        return;
    }
    edited.map = std::move(parts.own);
    edited.isFollowed = true;
    // So that the step is in this map's history even if all of it lies beyond the border.
    if (!parts.neighbours.empty() && !edited.effect)
        edited.effect = [](bool) {};
    std::vector<std::pair<Document *, Edited>> edits{{m_document, std::move(edited)}};
    const QString tool = m_workspace.toolId(); // A new tab chooses the brush.
    QStringList opened;
    for (auto &[index, map] : parts.neighbours) {
        MemberFile &file = *m_files[index];
        Document *document = m_document->project().documentOf(file.file.path);
        if (!document) {
            opened.append(QFileInfo(file.file.path).fileName());
            auto made = std::make_unique<Document>(*file.asRead, file.file.path, m_workspace.project());
            document = &m_workspace.addEditor(std::move(made), false)->document();
        }
        edits.emplace_back(document, std::move(map)).second.isFollowed = true;
    }
    m_workspace.setTool(tool);
    m_document->project().apply(text, std::move(edits));
    if (!opened.isEmpty()) {
        m_workspace.notify(
            Notice{opened.size() == 1 ? Tr::tr("That also changed %1, now open in a tab.").arg(opened.first())
                                      : Tr::tr("That also changed %1 more maps, now open in tabs.").arg(opened.size()),
                   Tr::tr("Save All"), [&workspace = m_workspace] { workspace.action("file.saveAll")->trigger(); }});
    }
}

} // namespace lozenge
