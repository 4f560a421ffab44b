/** How scenarios are played, graded and shown. No part of the API. */
@NullMarked
package dev.personaunit.scenarios.internal;

import org.jspecify.annotations.NullMarked;
