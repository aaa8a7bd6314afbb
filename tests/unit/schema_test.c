/* schema/pda.xsd and the generator's vocabulary are walked side by side, from <tables> down. */
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>
#include <string.h>

#include "base/map.h"
#include "base/text.h"
#include "harness.h"
#include "parse/vocabulary.h"

static const char SCHEMA[] = "schema/pda.xsd";

typedef VEC(const xmlNode *) Nodes;

typedef struct Comparison {
    Arena *arena;
    const xmlNode *schema;
    Map compared; /* by form and type */
    bool reached[FORM_COUNT];
} Comparison;

static bool is_tag(const xmlNode *node, const char *tag) {
    return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, tag) == 0;
}

/* "" if it has none. */
static const char *property(const xmlNode *node, const char *name) {
    const xmlAttr *found = xmlHasProp(node, (const xmlChar *)name);
    return found && found->children ? (const char *)found->children->content : "";
}

static const xmlNode *definition(const Comparison *comparison, const char *tag, const char *name) {
    for (const xmlNode *node = comparison->schema->children; node; node = node->next)
        if (is_tag(node, tag) && strcmp(property(node, "name"), name) == 0) return node;
    CHECK_THAT(false, "the schema has no %s `%s`", tag, name);
    harness_stop();
}

static bool holds(Nodes nodes, const xmlNode *wanted) {
    EACH (const xmlNode, node, nodes)
        if (node == wanted) return true;
    return false;
}

/* Each node of that tag inside `parent`, once, looking through references to groups. */
static void gather(const Comparison *comparison, const xmlNode *parent, const char *tag, Nodes *found) {
    for (const xmlNode *node = parent->children; node; node = node->next) {
        if (node->type != XML_ELEMENT_NODE || holds(*found, node)) continue;
        const char *reference = property(node, "ref");
        if (is_tag(node, tag))
            PUSH(comparison->arena, *found, node);
        else
            gather(comparison, *reference ? definition(comparison, (const char *)node->name, reference) : node, tag,
                   found);
    }
}

static Nodes inside(const Comparison *comparison, const xmlNode *parent, const char *tag) {
    Nodes found = {0};
    gather(comparison, parent, tag, &found);
    return found;
}

static void check_documented(const Comparison *comparison, const xmlNode *node) {
    Nodes texts = inside(comparison, node, "documentation");
    CHECK_THAT(texts.count == 1 && texts.items[0]->children, "line %u has no documentation", node->line);
}

static void compare_values(const Comparison *comparison, const SettingRule *rule, const char *type) {
    if (!rule->choices) {
        CHECK_THAT(strcmp(type, rule->may_be_empty ? "xs:string" : "filled") == 0, "`%s` is a %s", rule->name, type);
        return;
    }
    Text offered = {.arena = comparison->arena}, accepted = {.arena = comparison->arena};
    Nodes values = inside(comparison, definition(comparison, "simpleType", type), "enumeration");
    EACH (const xmlNode, value, values) text_format(&offered, "%s|", property(value, "value"));
    for (const char *const *choice = rule->choices; *choice; choice++) text_format(&accepted, "%s|", *choice);
    CHECK_STRING(text_string(&offered), text_string(&accepted));
}

static void compare_settings(const Comparison *comparison, Form form, const xmlNode *type) {
    const FormRule *element = vocabulary_form(form);
    Nodes settings = inside(comparison, type, "attribute");
    EACH (const xmlNode, setting, settings) {
        const char *name = property(setting, "name");
        const SettingRule *rule = vocabulary_setting(form, name);
        CHECK_THAT(rule, "only the schema gives <%s> `%s`", element->name, name);
        if (!rule) continue;
        CHECK_THAT(rule->required == (strcmp(property(setting, "use"), "required") == 0),
                   "only one side requires `%s` of <%s>", name, element->name);
        compare_values(comparison, rule, property(setting, "type"));
        check_documented(comparison, setting);
    }
    uint32_t count = 0;
    while (element->settings[count].name) count++;
    CHECK_THAT(settings.count == count, "<%s> has %u settings, and %u in the schema", element->name, count,
               settings.count);
}

static void compare_element(Comparison *comparison, Form parent, const xmlNode *element) {
    const char *name = property(element, "name"), *type_name = property(element, "type");
    Form form = vocabulary_child(parent, name);
    if (!CHECK_THAT(form, "only the schema lets <%s> stand in <%s>", name, vocabulary_form(parent)->name)) return;
    check_documented(comparison, element);
    const char *pair = arena_format(comparison->arena, "%d %s", (int)form, type_name);
    if (map_get(&comparison->compared, pair)) return;
    map_put(comparison->arena, &comparison->compared, pair, comparison);
    comparison->reached[form] = true;

    const xmlNode *type = definition(comparison, "complexType", type_name);
    compare_settings(comparison, form, type);
    Nodes children = inside(comparison, type, "element");
    uint32_t count = 0;
    while (vocabulary_form(form)->children[count]) count++;
    CHECK_THAT(children.count == count, "<%s> holds %u elements, and %u in the schema", name, count, children.count);
    EACH (const xmlNode, child, children) compare_element(comparison, form, child);
}

TEST(the_schema_documents_exactly_the_vocabulary) {
    xmlDoc *document = xmlReadFile(SCHEMA, NULL, XML_PARSE_NONET);
    REQUIRE(document);
    Comparison comparison = {.arena = test->arena, .schema = xmlDocGetRootElement(document)};
    compare_element(&comparison, FORM_NONE, definition(&comparison, "element", "tables"));
    for (Form form = FORM_TABLES; form < FORM_COUNT; form++)
        CHECK_THAT(comparison.reached[form], "the schema never reaches a <%s>", vocabulary_form(form)->name);
    xmlFreeDoc(document);
}

static void stay_silent(void *user, const char *format, ...) {
    (void)user;
    (void)format;
}

static bool validates(const char *xml) {
    xmlSchemaParserCtxt *parser = xmlSchemaNewParserCtxt(SCHEMA);
    xmlSchema *schema = xmlSchemaParse(parser);
    REQUIRE(schema);
    xmlSchemaValidCtxt *validator = xmlSchemaNewValidCtxt(schema);
    xmlSchemaSetValidErrors(validator, stay_silent, stay_silent, NULL);
    xmlDoc *document = xmlReadMemory(xml, (int)strlen(xml), NULL, NULL, XML_PARSE_NONET);
    bool valid = xmlSchemaValidateDoc(validator, document) == 0;
    xmlFreeDoc(document);
    xmlSchemaFreeValidCtxt(validator);
    xmlSchemaFree(schema);
    xmlSchemaFreeParserCtxt(parser);
    return valid;
}

TEST(an_editor_and_pdac_give_the_same_verdict) {
    static const struct {
        const char *state;
        bool valid;
    } rows[] = {
        {"<state name='S'><exit/><run/><enter/><exit/></state>", true},
        {"<state name='S' stacking=' keep ' tags=''/>", true},
        {"<state name='S'><run/><enter/><run/></state>", false},
        {"<state name='S'><enter><wait for='1t'/></enter></state>", false},
        {"<state name='S'><state name='T' duration='1s'/></state>", false},
        {"<state name='S' stacking='often'/>", false},
        {"<state name='S' duration=' '/>", false},
        {"<state name='S'>text</state>", false},
        {"<state/>", false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *xml = arena_format(test->arena, "<tables version='1'>%s</tables>", rows[i].state);
        Diagnostics diagnostics;
        CHECK_THAT(validates(xml) == rows[i].valid, "the schema on %s", rows[i].state);
        CHECK_THAT((test_check(test, xml, &diagnostics) != NULL) == rows[i].valid, "pdac on %s", rows[i].state);
    }
}
