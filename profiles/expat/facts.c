/* SPDX-License-Identifier: MIT */
/* The application's functions that ask for errors, names and versions. */
#include "parser.h"
#ifdef __LATTICE_BOX__
#include <pthread.h>

static bool is_error(enum XML_Error code) {
  return code > XML_ERROR_NONE && code <= XML_ERROR_NOT_STARTED;
}

enum XML_Error XML_GetErrorCode(XML_Parser parser) {
  if (parser && record(parser)->now.error)
    return record(parser)->now.error;
  enum XML_Error code = lbox_expat_GetErrorCode(inside(parser));
  return !code || is_error(code) ? code : XML_ERROR_UNEXPECTED_STATE;
}

const char *XML_ErrorString(enum XML_Error code) {
  const char *text = lbox_expat_error(code);
  return text || !is_error(code) ? text : "expat's compartment has failed";
}

const char *XML_GetBase(XML_Parser parser) {
  return lbox_expat_base(inside(parser));
}

const char *XML_ExpatVersion(void) {
  const char *text = lbox_expat_version();
  return text ? text : "";
}

XML_Expat_Version XML_ExpatVersionInfo(void) {
  return lbox_expat_version_info();
}

const XML_Feature *XML_GetFeatureList(void) {
  enum { MOST = 63 };
  static XML_Feature list[MOST + 1];
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  int most = list[0].name ? 0 : MOST;
  for (int i = 0; i < most; i++) {
    XML_Feature next = {0};
    next.feature = lbox_expat_feature(i, &next.name, &next.value);
    if (next.feature == XML_FEATURE_END || !next.name)
      break;
    list[i] = next;
  }
  pthread_mutex_unlock(&lock);
  return list;
}

#endif
