/* SPDX-License-Identifier: MIT */
/*
 * Rebuilds an element's content model in one block of the root's. The links
 * are made here, from the counts, so it is a tree whatever the library sends.
 */
#include "parser.h"
#ifdef __LATTICE_BOX__
#include <string.h>

static bool is_group(const XML_Content *node) {
  return node->type == XML_CTYPE_MIXED || node->type == XML_CTYPE_CHOICE ||
         node->type == XML_CTYPE_SEQ;
}

static bool is_node(const XML_Content *node) {
  return node->type >= XML_CTYPE_EMPTY && node->type <= XML_CTYPE_SEQ &&
         (unsigned)node->quant <= XML_CQUANT_PLUS &&
         (node->type == XML_CTYPE_NAME) == (node->name != NULL) &&
         (is_group(node) || !node->numchildren);
}

/* The bytes that the tree and its names take, or 0 if it is no tree. */
static size_t measure(const XML_Content *nodes, size_t count) {
  size_t size = count * sizeof *nodes, reached = 1;
  for (size_t i = 0; i < count; i++) {
    if (i >= reached || !is_node(&nodes[i]))
      return 0;
    reached += nodes[i].numchildren;
    size += nodes[i].name ? strlen(nodes[i].name) + 1 : 0;
  }
  return reached == count ? size : 0;
}

void lbox_expat_on_model(const char *name, const XML_Content *nodes,
                         unsigned count) {
  size_t size = name && nodes ? measure(nodes, count) : 0;
  struct parser *p = accept_event(size);
  if (!p || !p->now.on.ElementDecl)
    return;
  XML_Content *model = malloc(size);
  if (!model) {
    p->now.error = XML_ERROR_NO_MEMORY;
    return;
  }
  XML_Content *children = model + 1;
  char *names = (char *)(model + count);
  for (unsigned i = 0; i < count; i++) {
    model[i] = nodes[i];
    model[i].children = is_group(&nodes[i]) ? children : NULL;
    children += nodes[i].numchildren;
    if (nodes[i].name) {
      model[i].name = names;
      names = stpcpy(names, nodes[i].name) + 1;
    }
  }
  begin_handler(p);
  p->now.on.ElementDecl(p->now.handler_argument, name, model);
  end_handler(p);
}

#endif
