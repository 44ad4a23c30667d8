/**
 * The JSON of VDA 5050 in its versions 2.0, 2.1 and 3.0. What vehicles send is checked here, once,
 * and the versions' differences end here.
 */
@NullMarked
package dev.wayfield.vda5050.message;

import org.jspecify.annotations.NullMarked;
