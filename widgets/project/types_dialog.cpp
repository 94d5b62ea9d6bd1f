#include "core/base/tr.h"
#include "core/edit/properties/custom_fields.h"
#include "core/project/contents/type_drafts.h"
#include "widgets/controls.h"
#include "widgets/project/project_dialogs.h"
#include "widgets/properties/field_form.h"
#include "widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>

#include <ranges>

namespace lozenge {
namespace {

/// The types on the left, and on the right the fields of the chosen one.
///
/// A field changes a map, so the class's members are the properties of a stage map, which lends them all the editors
/// of the properties panel. The other fields pass the map by and note their change to the draft.
class TypesDialog : public QDialog {
public:
    TypesDialog(QWidget *parent, TypeDrafts &types, const QString &projectFile)
        : QDialog(parent), m_types(types), m_folder(QFileInfo(projectFile).path()), m_list(new QListWidget),
          m_form(new FieldForm), m_note(helpLabel()), m_addValue(new QPushButton(Tr::tr("Add &Value"))),
          m_remove(iconButton("remove", Tr::tr("Remove Type")))
    {
        setObjectName("types");
        setWindowTitle(Tr::tr("Enums and Classes in %1").arg(QFileInfo(projectFile).fileName()));
        resize(720, 480);
        m_list->setAccessibleName(Tr::tr("Types"));
        m_list->setFixedWidth(230);
        auto *adding = new QHBoxLayout;
        for (const bool isClass : {true, false}) {
            auto *button = new QPushButton(isClass ? Tr::tr("New &Class") : Tr::tr("New &Enum"));
            connect(button, &QPushButton::clicked, this, [this, isClass] { addType(isClass); });
            adding->addWidget(button);
        }
        adding->addWidget(m_remove);
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        auto *grid = new QGridLayout(this);
        grid->addWidget(m_list, 0, 0);
        grid->addLayout(adding, 1, 0);
        grid->addWidget(m_form, 0, 1);
        grid->addWidget(m_addValue, 1, 1, Qt::AlignLeft);
        grid->addWidget(m_note, 2, 0, 1, 2);
        grid->addWidget(buttons, 3, 0, 1, 2);
        grid->setColumnStretch(1, 1);
        for (QPushButton *button : findChildren<QPushButton *>())
            button->setAutoDefault(false);

        connect(buttons, &QDialogButtonBox::accepted, this, [this] {
            m_list->setFocus(); // A field hands over its text when it loses the focus.
            accept();
        });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_form, &FieldForm::left, m_list, qOverload<>(&QWidget::setFocus));
        connect(m_list, &QListWidget::currentRowChanged, this, &TypesDialog::showFields);
        connect(m_addValue, &QPushButton::clicked, this, &TypesDialog::addValue);
        connect(m_remove, &QToolButton::clicked, this, [this] {
            m_list->setFocus();
            const int row = m_list->currentRow();
            m_types.remove(static_cast<std::size_t>(row));
            showTypes(row);
        });
        showTypes(0);
    }

    void reject() override
    {
        m_list->setFocus();
        if (!m_types.isEdited()
            || ask(this, Tr::tr("Discard the changes to the types?"), {}, {Tr::tr("Discard"), Tr::tr("Go Back")}) == 0)
            QDialog::reject();
    }

private:
    using DraftChange = std::function<void(TypeDraft &)>;

    void addType(bool isClass)
    {
        m_list->setFocus();
        m_types.add(isClass);
        showTypes(m_list->count());
        m_form->startTyping(Tr::tr("Name"));
    }

    void addValue()
    {
        m_list->setFocus();
        const qsizetype count = draft().values.values.size();
        qsizetype number = count + 1;
        while (draft().values.values.contains(Tr::tr("Value%1").arg(number)))
            ++number;
        edit(m_list->currentRow(), [number](TypeDraft &type) { type.addValue(Tr::tr("Value%1").arg(number)); });
        m_form->startTyping(QString::number(count));
    }

    const TypeDraft &draft() const { return m_types.drafts()[m_list->currentRow()]; }

    void showTypes(int row)
    {
        {
            const QSignalBlocker quiet(m_list);
            while (m_list->count() > std::ssize(m_types.drafts()))
                delete m_list->item(0);
            for (const auto &[place, type] : std::views::enumerate(m_types.drafts())) {
                QListWidgetItem *item =
                    place < m_list->count() ? m_list->item(static_cast<int>(place)) : new QListWidgetItem(m_list);
                QPixmap swatch(14, 14);
                swatch.fill(type.color.isValid() ? type.color : themeColors().mutedText);
                item->setIcon(type.isClass ? QIcon(swatch) : icon("project-enum"));
                item->setText(type.name);
                item->setSizeHint({0, fontMetrics().height() + 8});
            }
            m_list->setCurrentRow(std::min(row, m_list->count() - 1));
        }
        showFields();
    }

    void edit(int row, const DraftChange &change)
    {
        const Result<> done = m_types.edit(static_cast<std::size_t>(row), change);
        showTypes(m_list->currentRow());
        if (!done)
            m_note->setText(done.error().cause);
    }

    Field::Change noting(DraftChange change)
    {
        return [this, change = std::move(change)](Map &) { m_noted = change; };
    }

    Field field(FieldKind kind, const QString &label, const QVariant &value,
                std::function<void(TypeDraft &, const QVariant &)> set)
    {
        Field made{kind, label, value};
        made.set = [this, set = std::move(set)](Map &, const QVariant &typed) {
            m_noted = [set, typed](TypeDraft &type) { set(type, typed); };
        };
        return made;
    }

    Field usesField()
    {
        const QList<std::pair<QString, QString>> uses{
            {"object", Tr::tr("Objects")},     {"tile", Tr::tr("Tiles")},          {"layer", Tr::tr("Layers")},
            {"map", Tr::tr("Maps")},           {"tileset", Tr::tr("Tilesets")},    {"wangset", Tr::tr("Terrain sets")},
            {"wangcolor", Tr::tr("Terrains")}, {"property", Tr::tr("Properties")}, {"project", Tr::tr("Projects")}};
        Fields switches;
        QStringList chosen;
        for (const auto &[word, label] : uses) {
            const bool isOn = draft().useAs.contains(word);
            switches.push_back(field(FieldKind::Bool, label, isOn, [word](TypeDraft &type, const QVariant &on) {
                type.useAs.removeAll(word);
                if (on.toBool())
                    type.useAs.append(word);
            }));
            if (isOn)
                chosen.append(label);
        }
        const QString summary =
            chosen.isEmpty() || chosen.size() == uses.size() ? Tr::tr("anything") : chosen.join(u", ");
        return {.kind = FieldKind::Group,
                .label = Tr::tr("Used for"),
                .value = summary,
                .summary = summary,
                .children = [switches] { return switches; }};
    }

    void addClassFields(Fields &fields, const SharedTypes &types)
    {
        fields.push_back(field(FieldKind::Color, Tr::tr("Colour"), draft().color,
                               [](TypeDraft &type, const QVariant &color) { type.color = color.value<QColor>(); }));
        fields.push_back(usesField());
        const std::size_t heading = fields.size();
        const auto editStage = [](Map &stage, const std::function<void(Holder &)> &change) {
            Holder holder{stage.properties, {}};
            change(holder);
            stage.properties = holder.own;
        };
        appendCustomFields(fields, {}, {Holder{draft().members, {}}}, editStage, types);
        fields[heading].label = Tr::tr("Members, with their defaults");
    }

    void addEnumFields(Fields &fields)
    {
        const EnumType &values = draft().values;
        fields.push_back(
            field(FieldKind::Choice, Tr::tr("Stored as"), values.storedAsInt ? 1 : 0,
                  [](TypeDraft &type, const QVariant &index) { type.values.storedAsInt = index.toBool(); }));
        fields.back().choices = {Tr::tr("Text"), Tr::tr("Number")};
        fields.push_back(field(FieldKind::Bool, Tr::tr("Several at once"), values.flags,
                               [](TypeDraft &type, const QVariant &on) { type.values.flags = on.toBool(); }));
        const auto count = static_cast<int>(values.values.size());
        for (int place = 0; place < count; ++place) {
            Field value = field(FieldKind::Text, Tr::tr("Value %1").arg(place), values.values[place],
                                [place](TypeDraft &type, const QVariant &name) {
                                    type.values.values[place] = name.toString().trimmed();
                                });
            value.key = QString::number(place);
            value.remove = noting([place](TypeDraft &type) { type.removeValue(place); });
            for (const auto &[label, to] :
                 {std::pair{Tr::tr("Move Up"), place - 1}, {Tr::tr("Move Down"), place + 1}}) {
                if (to >= 0 && to < count)
                    value.commands.push_back(
                        {label, noting([place, to](TypeDraft &type) { type.moveValue(place, to); })});
            }
            fields.push_back(std::move(value));
        }
    }

    void showFields()
    {
        const int row = m_list->currentRow();
        m_remove->setEnabled(row >= 0);
        m_addValue->setVisible(row >= 0 && !draft().isClass);
        m_note->setText(
            row < 0
                ? Tr::tr("A class gives objects, tiles and layers a colour and typed members. An enum is a list of "
                         "choices.")
                : Tr::tr("A renamed type, member or value is renamed in every map. You see the list of files first."));
        if (row < 0) {
            m_form->present({}, {});
            return;
        }
        const auto types = std::make_shared<const PropertyTypes>(m_types.types());
        Fields fields{field(FieldKind::Text, Tr::tr("Name"), draft().name,
                            [](TypeDraft &type, const QVariant &name) { type.name = name.toString().trimmed(); })};
        if (draft().isClass)
            addClassFields(fields, types);
        else
            addEnumFields(fields);
        const auto apply = [this, row](const QString &, const Field::Change &change, const QString &) {
            Map stage;
            stage.properties = m_types.drafts()[row].members;
            m_noted = [&stage](TypeDraft &type) { type.setMembers(stage.properties); };
            change(stage);
            edit(row, std::exchange(m_noted, {}));
        };
        m_form->present(std::move(fields), {.apply = apply, .types = types, .folder = m_folder, .live = false});
    }

    TypeDrafts &m_types;
    QString m_folder;
    QListWidget *m_list;
    FieldForm *m_form;
    QLabel *m_note;
    QPushButton *m_addValue;
    QToolButton *m_remove;
    DraftChange m_noted;
};

} // namespace

bool editTypes(QWidget *parent, TypeDrafts &types, const QString &projectFile)
{
    return TypesDialog(parent, types, projectFile).exec() == QDialog::Accepted;
}

} // namespace lozenge
