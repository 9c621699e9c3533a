package io.dovetail.acceptance.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.engine.JobProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The limits that the JDK's server reads once in a process. So the job has a process of its own,
 * where the embedded registry's server could read them first.
 */
class HttpLimitsTest {
  private static final String JOB =
      """
      name: limits
      sources: {orders: {topic: orders}}
      query: SELECT * FROM orders
      sink: {topic: out}
      http: {listen: "127.0.0.1:0"}
      """;
  private static final Pattern PORT = Pattern.compile("Page and API: \\S+:(\\d+)");
  private static final String PROBE = "GET /health/live HTTP/1.1\r\nHost: localhost\r\n";
  private static final String OK = "HTTP/1.1 200";
  private static final int HANG_MILLIS = 180_000;

  private final List<Socket> sockets = new ArrayList<>();
  private int port;

  @Test
  void connectionsHeadersAndTheTimeToSendThemAreLimited(@TempDir Path directory)
      throws IOException {
    Path job = Files.writeString(directory.resolve("job.yaml"), JOB);
    try (JobProcess process = JobProcess.dovetail("run", job.toString())) {
      process.await("the registry", () -> process.errors().contains("Embedded registry"));
      port = Integer.parseInt(PORT.matcher(process.errors()).results().toList().get(0).group(1));

      assertThat(answerOn(send(PROBE + padding(60_000)))).isEqualTo(OK);
      assertThat(answerOn(send(PROBE + padding(70_000)))).as("headers over 64 KB").isEmpty();
      assertThat(answerOn(send(PROBE))).as("headers that never end").isEmpty();

      // The server drops silent connections after a while, so a slow machine needs more of them.
      do {
        assertThat(sockets).as("connections that the server has taken").hasSizeLessThan(8_000);
        for (int more = 0; more < 256; more++) {
          send("");
        }
      } while (answerOn(send(PROBE + "\r\n")).equals(OK));
      assertThat(sockets).hasSizeGreaterThan(2_048);
    }
  }

  @AfterEach
  void hangUp() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private static String padding(int bytes) {
    return "Padding: " + "x".repeat(bytes) + "\r\n\r\n";
  }

  private Socket send(String text) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    sockets.add(socket);
    socket.setSoTimeout(HANG_MILLIS);
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  /** The start of the response; empty if the server hangs up instead. */
  private static String answerOn(Socket socket) throws IOException {
    try {
      return new String(socket.getInputStream().readNBytes(OK.length()), UTF_8);
    } catch (SocketException reset) {
      return "";
    }
  }
}
