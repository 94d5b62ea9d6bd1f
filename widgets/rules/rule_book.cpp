#include "widgets/rules/rule_book.h"

#include "core/base/background.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/world/joined_map.h"
#include "core/formats/project_file.h"
#include "core/project/file_watcher.h"
#include "core/rules/rule_edits.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"
#include "widgets/world/worlds.h"

#include <QAction>
#include <QDir>

#include <bit>

namespace lozenge {
namespace {

constexpr QLatin1StringView kRulesKey{"rules"};

QString freeRuleMapName(const QDir &folder)
{
    QString path = folder.filePath(QStringLiteral("rules.tmx"));
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = folder.filePath(QStringLiteral("rules-%1.tmx").arg(number));
    return path;
}

bool wasBegunHere(const RuleBook::SharedRuleMap &ruleMap) { return ruleMap->file.isEmpty(); }

} // namespace

RuleBook::RuleBook(Workspace &workspace, Editor &editor)
    : QObject(&editor), m_workspace(workspace), m_editor(editor),
      m_runner(std::make_shared<rules::Runner>(rules::RuleSet()))
{
    connect(&document(), &Document::fileStateChanged, this, &RuleBook::checkFiles);
    connect(&document(), &Document::mapChanged, this, &RuleBook::endPreview);
    connect(&document(), &Document::selectionChanged, this, &RuleBook::warnIfMade);
    connect(&workspace.watcher(), &FileWatcher::checked, this, [this] {
        const auto hasChanged = [](const auto &entry) { return DiskStamp::of(entry.first) != entry.second; };
        if (!isBusy() && std::any_of(m_stamps.keyValueBegin(), m_stamps.keyValueEnd(), hasChanged))
            reload();
    });
    connect(&workspace, &Workspace::editorRemoved, this, [this](const Editor *removed) {
        if (removed == &m_editor) {
            m_stamps.clear();
            watch();
        }
    });
    connect(workspace.action("rules.whileDrawing"), &QAction::toggled, this, &RuleBook::updateFollower);
    checkFiles();
}

RuleBook::~RuleBook()
{
    if (m_lastWrite.valid())
        m_lastWrite.wait();
}

RuleBook *RuleBook::current(const Workspace &workspace)
{
    return workspace.editor() ? workspace.editor()->findChild<RuleBook *>(QString(), Qt::FindDirectChildrenOnly)
                              : nullptr;
}

Document &RuleBook::document() const { return m_editor.document(); }

void RuleBook::whenLoaded(const std::function<void()> &then)
{
    if (m_isLoading)
        m_waiting.push_back(then);
    else
        then();
}

std::optional<rules::RuleRef> RuleBook::chosen() const
{
    if (m_chosen && m_chosen->map < maps().size() && !maps()[m_chosen->map]->rules.empty())
        return rules::RuleRef{m_chosen->map, std::min(m_chosen->rule, maps()[m_chosen->map]->rules.size() - 1)};
    return std::nullopt;
}

void RuleBook::choose(std::optional<rules::RuleRef> rule)
{
    if (std::exchange(m_chosen, rule) != rule)
        emit changed();
}

void RuleBook::checkFiles()
{
    if (document().path() != m_mapPath && !isBusy() && !document().isTileset())
        reload();
}

void RuleBook::reload()
{
    const bool hasMoved = std::exchange(m_mapPath, document().path()) != m_mapPath;
    m_isLoading = true;
    runInBackground(
        this,
        [path = m_mapPath, options = m_workspace.loadOptions()] {
            Loaded loaded{rules::findRules(path), rules::RuleSet(), {}};
            QStringList files;
            if (!loaded.list.isEmpty())
                loaded.rules = rules::loadRules(loaded.list, path, options, &files);
            for (const QString &file : files + QStringList{rules::listBeside(path), findProject(path)}) {
                if (!file.isEmpty())
                    loaded.stamps.insert(file, DiskStamp::of(file));
            }
            return loaded;
        },
        [this, hasMoved, start = document().map()](Loaded loaded) {
            take(std::move(loaded), hasMoved);
            // What was drawn before the rules had been read.
            if (!std::exchange(m_wasLoaded, true) && !maps().empty() && document().undoStack().canUndo()) {
                document().runAtOnce(tr("Apply Rules"), [&](const Map &map, const Selection &, Progress &) {
                    Edited edited(m_runner->follow(start, map, rules::Following::MadeLayers));
                    edited.isFollowed = true;
                    return edited;
                });
            }
            for (const auto &then : std::exchange(m_waiting, {}))
                then();
            checkFiles();
        });
}

void RuleBook::take(Loaded loaded, bool hasMoved)
{
    m_isLoading = false;
    m_list = loaded.list;
    m_error = loaded.rules ? std::nullopt : std::optional(loaded.rules.error());
    std::vector<SharedRuleMap> fresh = loaded.rules.value_or(rules::RuleSet()).maps;
    // One whose file is as we left it stays, with its unfinished rules and its place in the undo steps.
    for (SharedRuleMap &each : fresh) {
        const auto known =
            std::ranges::find(maps(), each->file, [&](const SharedRuleMap &old) { return fileOf(*old); });
        if (known != maps().end() && m_stamps.value(each->file) == loaded.stamps.value(each->file))
            each = *known;
    }
    const bool differs = fresh != maps();
    const auto own = std::ranges::find_if(maps(), wasBegunHere);
    const bool carriesOwn =
        own != maps().end() && (hasMoved || m_ownFile.isEmpty()) && !std::ranges::contains(fresh, *own);
    if (carriesOwn) {
        fresh.push_back(*own);
        m_ownFile.clear();
    }
    m_stamps = loaded.stamps;
    setMaps(std::move(fresh));
    if (carriesOwn && !maps().back()->rules.empty())
        write(maps().back(), !m_list.isEmpty());
    watch();
    if (differs && !hasMoved && !m_error && m_workspace.editor() == &m_editor)
        m_workspace.notify({tr("The rules changed on disk."), tr("Apply"),
                            [&workspace = m_workspace] { workspace.action("rules.apply")->trigger(); }});
}

void RuleBook::watch()
{
    m_workspace.watcher().watchAlso(kRulesKey + QString::number(std::bit_cast<quintptr>(this)), m_stamps.keys());
}

void RuleBook::setMaps(std::vector<SharedRuleMap> maps)
{
    m_runner = std::make_shared<rules::Runner>(rules::RuleSet{m_list, std::move(maps)});
    updateFollower();
    emit changed();
}

void RuleBook::updateFollower()
{
    const bool whileDrawing = m_workspace.isChecked("rules.whileDrawing");
    EditFollower follower;
    if (!m_error && !maps().empty()) {
        follower = [runner = m_runner, whileDrawing](const Map &before, Map &after) {
            after = runner->follow(before, after,
                                   whileDrawing ? rules::Following::AllLayers : rules::Following::MadeLayers);
        };
    }
    document().setFollower(kRulesKey, follower);
    const auto isMade = [](const Layer *layer) { return rules::isMadeByRules(*layer); };
    if (m_error && (whileDrawing || std::ranges::any_of(document().map().allLayers(), isMade)))
        m_editor.showBanner(kRulesKey,
                            {tr("The rules are not applied. %1").arg(m_error->message()), {{tr("Close"), [] {}}}});
    else
        m_editor.hideBanner(kRulesKey);
}

void RuleBook::warnIfMade()
{
    const Layer *layer = document().currentLayer();
    const int id = layer ? layer->id : 0;
    if (std::exchange(m_currentLayer, id) != id && layer && rules::isMadeByRules(*layer))
        m_workspace.notify(
            Notice{tr("“%1” is made by rules, which will replace what you put on it.").arg(layer->name)});
}

std::size_t RuleBook::mapForNewRules()
{
    if (const std::optional<rules::RuleRef> rule = chosen(); rule && maps()[rule->map]->isFromPanel())
        return rule->map;
    auto found = std::ranges::find_last_if(maps(), &rules::RuleMap::isFromPanel).begin();
    if (found != maps().end())
        return static_cast<std::size_t>(found - maps().begin());
    std::vector<SharedRuleMap> more = maps();
    more.push_back(std::make_shared<rules::RuleMap>(rules::newRuleMap(document().map(), {})));
    m_ownFile.clear();
    setMaps(std::move(more));
    return maps().size() - 1;
}

RuleBook::SharedRuleMap RuleBook::change(const QString &text, std::size_t index, const rules::RuleMap &draft,
                                         const std::function<void(Map &)> &prepare)
{
    Result<rules::RuleMap> read = rules::settled(draft);
    if (!read || m_error) {
        m_workspace.notify(m_error.value_or(read.error_or(Error())));
        return {};
    }
    const SharedRuleMap before = maps()[index];
    SharedRuleMap after = std::make_shared<rules::RuleMap>(std::move(*read));
    rules::RuleSet set = m_runner->ruleSet();
    std::ranges::replace(set.maps, before, after);
    const Edit edit = [self = QPointer(this), set, before, after, prepare](Map map, const Selection &,
                                                                           Progress &progress) {
        if (prepare)
            prepare(map);
        // A layer that no rule writes any more is emptied too.
        for (const rules::OutputLayer &output : before->outputs) {
            const Layer *layer = rules::layerNamed(map, output.name, output.kind);
            if (layer && rules::isMadeByRules(*layer) && !layer->locked
                && !findProperty(map.properties, kJoinedProperty)
                && !std::ranges::contains(after->outputs, output.name, &rules::OutputLayer::name))
                map.findLayer(layer->id)->cells = {};
        }
        Edited edited(rules::refreshMadeLayers({set, map}, map, &progress));
        edited.isFollowed = true;
        edited.effect = [self, before, after](bool forward) {
            if (self)
                self->replace(forward ? before : after, forward ? after : before);
        };
        edited.afterwards = [self, after] {
            if (self)
                self->preview(*after);
        };
        return edited;
    };
    if (!prepare && Worlds::viewOf(&m_editor))
        runAcrossBorders(m_workspace, text, kBorderMargin, edit);
    else if (document().map().extent().area() <= kLargeEdit)
        document().runAtOnce(text, edit);
    else
        document().run(text, edit);
    return after;
}

void RuleBook::replace(const SharedRuleMap &from, const SharedRuleMap &to)
{
    std::vector<SharedRuleMap> next = maps();
    if (!std::ranges::contains(next, from)) {
        m_workspace.notify(Notice{tr("The rules have changed on disk since that step, so they stay as they are.")});
        return;
    }
    endPreview();
    std::ranges::replace(next, from, to);
    write(to);
    setMaps(std::move(next));
}

void RuleBook::write(const SharedRuleMap &ruleMap, bool onlyForThisMap)
{
    if (m_mapPath.isEmpty() || (m_isLoading && fileOf(*ruleMap).isEmpty()))
        return;
    // What the list has to gain. A project may name a single rule map, which a new list must go on naming.
    QStringList entries;
    if (fileOf(*ruleMap).isEmpty()) {
        if (!rules::isRuleList(m_list)) {
            entries = m_list.isEmpty() ? QStringList() : QStringList{m_list};
            m_list = rules::listBeside(m_mapPath);
        }
        entries.append(m_ownFile = freeRuleMapName(QFileInfo(m_list).dir()));
    }
    const QString filter = onlyForThisMap ? QFileInfo(m_mapPath).fileName() : QStringLiteral("*");
    ++m_writes;
    m_lastWrite = startJob(
        Urgency::Now,
        [this, ruleMap, entries, filter, file = fileOf(*ruleMap), list = m_list, earlier = m_lastWrite]() mutable {
            if (earlier.valid())
                std::exchange(earlier, {}).wait();
            Result<> written = saveMap(rules::layOutRuleMap(*ruleMap), file);
            DiskStamps stamps{{file, DiskStamp::of(file)}};
            for (const QString &entry : entries) {
                written = written.and_then(
                    [&] { return rules::appendToRuleList(list, entry, entry == file ? filter : "*"); });
                stamps.insert(list, DiskStamp::of(list));
            }
            // The destructor waits for this job.
            QMetaObject::invokeMethod(this, [this, written, stamps, isNew = !entries.isEmpty()] {
                --m_writes;
                m_stamps.insert(stamps);
                if (!written) {
                    m_workspace.notify(Notice{.text = tr("The rules were not saved. %1").arg(written.error().message()),
                                              .isProblem = true});
                    if (isNew)
                        m_ownFile.clear();
                }
                watch();
                checkFiles();
            });
        });
}

void RuleBook::preview(const rules::RuleMap &ruleMap)
{
    const Map start = document().map();
    if (std::ranges::none_of(ruleMap.outputs, [&](const rules::OutputLayer &output) {
            const Layer *layer = rules::layerNamed(start, output.name, output.kind);
            return layer && !rules::isMadeByRules(*layer);
        }))
        return;
    runInBackground(
        this, [runner = m_runner, start] { return rules::applyRules(*runner->programFor(start), start); },
        [this, runner = m_runner, start](const Map &applied) {
            if (runner != m_runner || start != document().map() || applied == start)
                return;
            m_isPreviewing = true;
            m_editor.setLiveChange(kRulesKey, [start, applied](Map &map) {
                for (Layer *layer : map.allLayers()) {
                    if (const Layer *was = start.findLayer(layer->id); was && was->cells.sharesWith(layer->cells))
                        layer->cells = applied.findLayer(layer->id)->cells;
                }
            });
            emit changed();
        });
}

void RuleBook::endPreview()
{
    if (!std::exchange(m_isPreviewing, false))
        return;
    m_editor.setLiveChange(kRulesKey, {});
    emit changed();
}

} // namespace lozenge
