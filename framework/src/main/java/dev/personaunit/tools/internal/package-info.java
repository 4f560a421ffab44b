/** What the goals {@code calibrate}, {@code compare} and {@code propose} do. Not part of the API. */
@NullMarked
package dev.personaunit.tools.internal;

import org.jspecify.annotations.NullMarked;
