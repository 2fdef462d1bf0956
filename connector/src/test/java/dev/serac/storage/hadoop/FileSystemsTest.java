package dev.serac.storage.hadoop;

import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.serac.storage.StoreSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class FileSystemsTest {
  @Test
  void anIdleClientIsForgottenWhenOtherCredentialsCome() throws IOException {
    FileSystems<Object> clients = new FileSystems<>(Duration.ZERO);
    Object first = get(clients, "old");
    assertSame(first, get(clients, "old"));

    get(clients, "new");

    assertNotSame(first, get(clients, "old"));
  }

  @Test
  void aClientInUseIsKept() throws IOException {
    FileSystems<Object> clients = new FileSystems<>(Duration.ofDays(1));
    Object first = get(clients, "old");

    assertNotSame(first, get(clients, "new"));
    assertSame(first, get(clients, "old"));
  }

  private static Object get(FileSystems<Object> clients, String key) throws IOException {
    Map<String, String> options = Map.of("s3.access-key-id", key);
    return clients.get(
        StoreSettings.of("lake", options, new Configuration(false)), "s3://lake", Object::new);
  }
}
