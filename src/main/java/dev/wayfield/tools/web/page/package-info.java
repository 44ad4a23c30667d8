/**
 * Feeds the viewer's page. It knows only what is on the topics or in a recording, and keeps nothing
 * for any one browser: a page asks for the present scene when it is ready for it.
 */
@NullMarked
package dev.wayfield.tools.web.page;

import org.jspecify.annotations.NullMarked;
