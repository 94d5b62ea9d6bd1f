#include "widgets/world/open_world.h"

#include "core/map/qt_geometry.h"
#include "core/project/versions.h"
#include "core/project/world/world_maps.h"
#include "widgets/workspace.h"

#include <QSettings>

#include <ranges>

namespace lozenge {
namespace {

constexpr QSize kUnsizedGap(256, 256);

QString edgesOf(const MapShape &shape)
{
    const QSize size = shape.infinite ? QSize(0, shape.rows) : QSize(shape.cells.width(), shape.cells.height());
    return QStringLiteral("%1 %2x%3")
        .arg(std::to_underlying(shape.spec.orientation))
        .arg(size.width())
        .arg(size.height());
}

QString driftKey(const QString &identity) { return "worlds/drift/" + storageKey(identity); }

} // namespace

QString OpenWorld::Member::label() const
{
    return entry.file.empty() ? OpenWorld::tr("(no file)") : QFileInfo(entry.file.path).completeBaseName();
}

OpenWorld::OpenWorld(Workspace &workspace, World world)
    : m_workspace(workspace), m_original(world), m_store(workspace, world.path)
{
    connect(&m_store, &MemberStore::shapesChanged, this, &OpenWorld::layoutChanged);
    adopt(std::move(world));
}

void OpenWorld::adopt(World world)
{
    m_stamp = DiskStamp::of(world.path);
    const QList<WorldMember> entries = membersOf(world);
    if (world == m_world && std::ranges::equal(entries, m_members, {}, {}, &Member::entry))
        return;
    m_world = std::move(world);
    m_held = -1;
    m_members.clear();
    for (const auto &[entry, file] : std::views::zip(entries, m_store.keep(entries)))
        m_members.push_back({entry, file});
    emit membersChanged();
    emit layoutChanged();
}

int OpenWorld::indexOf(const QString &identity) const
{
    const auto found =
        std::ranges::find_if(m_members, [&](const Member &member) { return member.file->identity == identity; });
    return identity.isEmpty() || found == m_members.end() ? -1 : static_cast<int>(found - m_members.begin());
}

std::optional<Plot> OpenWorld::plotOf(int index) const
{
    const auto &[entry, file] = m_members[index];
    const QPoint position = index == m_held ? m_heldAt : entry.position;
    if (file->shape && file->fault.isEmpty()) {
        const bool drifts = index != m_held && entry.pattern < 0 && file->document;
        return Plot{*file->shape, position + (drifts ? driftOf(file->identity, *file->shape) : QPoint())};
    }
    if (entry.size.isEmpty() && file->fault.isEmpty())
        return {};
    return Plot{MapShape::box(entry.size.isEmpty() ? kUnsizedGap : entry.size), position};
}

std::vector<Plot> OpenWorld::plotsBut(int index) const
{
    std::vector<Plot> plots;
    for (int other = 0; other < std::ssize(m_members); ++other) {
        if (const std::optional<Plot> plot = other == index ? std::nullopt : plotOf(other))
            plots.push_back(*plot);
    }
    return plots;
}

void OpenWorld::hold(int index, QPoint position)
{
    if (index == m_held && position == m_heldAt)
        return;
    m_held = index;
    m_heldAt = position;
    emit layoutChanged();
}

bool OpenWorld::write(const World &before, const World &after)
{
    // From the file as it is now, so that nobody else's change is lost.
    const Result<> written = loadWorld(m_world.path).and_then([&](const World &present) {
        m_original = withChange(m_original, m_world, present);
        const World next = withChange(present, before, after);
        return next == present ? Result<>() : saveWorld(next);
    });
    if (!written)
        m_workspace.notify(Error{tr("The world was not changed. %1").arg(written.error().message())});
    if (Result<World> now = loadWorld(m_world.path))
        adopt(std::move(*now));
    return written.has_value();
}

bool OpenWorld::edit(Document &document, const QString &text, const World &after, const Effect &also)
{
    const World before = m_world;
    if ((after == before && !also) || !write(before, after))
        return false;
    m_isEdited = true;
    Edited step(document.map());
    step.effect = [self = shared_from_this(), before, after, also,
                   isMade = std::make_shared<bool>(true)](bool forward) {
        if (std::exchange(*isMade, forward) == forward)
            return;
        if (also)
            also(forward);
        self->write(forward ? before : after, forward ? after : before);
    };
    document.runAtOnce(text, [step](const Map &, const Selection &, Progress &) { return step; });
    return true;
}

void OpenWorld::reread()
{
    const DiskStamp stamp = DiskStamp::of(m_world.path);
    Result<World> world = stamp == m_stamp ? m_world : stamp.exists() ? loadWorld(m_world.path) : World{m_world.path};
    if (!world)
        m_workspace.notify(world.error());
    else if (stamp != m_stamp)
        m_original = withChange(m_original, m_world, *world);
    adopt(std::move(world).value_or(m_world));
    m_store.dropStale();
}

QPoint OpenWorld::driftOf(const QString &identity, const MapShape &shape) const
{
    const auto drift = m_drifts.find(identity);
    return drift != m_drifts.end() && drift->edges == edgesOf(shape) ? drift->way : QPoint();
}

void OpenWorld::setDrift(const QString &identity, const std::optional<Drift> &drift)
{
    if (drift) {
        m_drifts.insert(identity, *drift);
        QSettings().setValue(driftKey(identity), QVariantList{drift->way, drift->edges});
    } else if (m_drifts.remove(identity)) {
        QSettings().remove(driftKey(identity));
    }
}

void OpenWorld::restoreDrift(const Document &document)
{
    const QString identity = fileIdentity(document.path());
    const QVariantList kept = QSettings().value(driftKey(identity)).toList();
    if (document.hasOwnChanges() && kept.size() == 2)
        m_drifts.insert(identity, {kept[0].toPoint(), kept[1].toString()});
    else
        m_drifts.remove(identity);
}

void OpenWorld::keepInPlace(int index, const MapShape &before, const MapShape &after, Vec shift)
{
    const QString &identity = m_members[index].file->identity;
    setDrift(identity, Drift{driftOf(identity, before) - toQt(shift).toPoint(), edgesOf(after)});
    emit layoutChanged();
}

void OpenWorld::settleDrift(const Document &document)
{
    if (m_drifts.isEmpty() || document.hasOwnChanges())
        return;
    const QString identity = fileIdentity(document.path());
    const MapShape shape = MapShape::of(document.map());
    const Drift drift = m_drifts.value(identity);
    if (drift.edges != edgesOf(shape))
        return;
    const World before = m_world;
    World after = before;
    for (const auto &[entry, member] : std::views::zip(after.listed, m_members)) {
        if (member.file->identity != identity)
            continue;
        entry.position += drift.way;
        if (!entry.size.isEmpty())
            entry.size = shape.frame().size();
    }
    setDrift(identity, {});
    if (write(before, after))
        m_original = withChange(m_original, before, after);
    else
        setDrift(identity, drift);
}

} // namespace lozenge
