package dev.personaunit.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Surefire's XML report of one class. */
record TestReport(Element root) {
    static TestReport read(Path file) throws Exception {
        return new TestReport(DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement());
    }

    List<String> names() {
        return under(root, "testcase").map(test -> test.getAttribute("name")).toList();
    }

    List<String> classes() {
        return under(root, "testcase")
                .map(test -> test.getAttribute("classname"))
                .distinct()
                .toList();
    }

    List<String> failed() {
        return namesWith("failure", "error");
    }

    List<String> failedAgain() {
        return namesWith("rerunFailure", "rerunError");
    }

    List<String> flaky() {
        return namesWith("flakyFailure", "flakyError");
    }

    List<String> skipped() {
        return namesWith("skipped");
    }

    String failureText() {
        return Stream.concat(under(root, "failure"), under(root, "error"))
                .map(Element::getTextContent)
                .collect(Collectors.joining("\n"));
    }

    /** A system property of the tests' JVM. */
    String property(String name) {
        return under(root, "property")
                .filter(property -> property.getAttribute("name").equals(name))
                .findFirst()
                .orElseThrow()
                .getAttribute("value");
    }

    String classPath() {
        return property("surefire.test.class.path");
    }

    private List<String> namesWith(String... tags) {
        return under(root, "testcase")
                .filter(test -> Stream.of(tags)
                        .anyMatch(tag -> under(test, tag).findAny().isPresent()))
                .map(test -> test.getAttribute("name"))
                .toList();
    }

    private static Stream<Element> under(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }
}
