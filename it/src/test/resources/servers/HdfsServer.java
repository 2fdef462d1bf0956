import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** A name node and a data node. When they are ready, it writes their URI and opens the port. */
class HdfsServer {
  public static void main(String[] arguments) throws Exception {
    HdfsConfiguration settings = new HdfsConfiguration();
    settings.set("fs.defaultFS", "hdfs://127.0.0.1:0");
    settings.set("hadoop.tmp.dir", arguments[1]);
    settings.set("dfs.datanode.hostname", "127.0.0.1");
    // Otherwise closing a file mostly sleeps 400 ms, for the data node's report.
    settings.set("dfs.namenode.file.close.num-committed-allowed", "1");
    for (String port :
        List.of(
            "namenode.rpc-address",
            "namenode.http-address",
            "datanode.address",
            "datanode.ipc.address",
            "datanode.http.address")) {
      settings.set("dfs." + port, "127.0.0.1:0");
    }
    DefaultMetricsSystem.setMiniClusterMode(true);
    NameNode.format(settings);
    NameNode names = new NameNode(settings);
    settings.set("dfs.namenode.rpc-address", names.getHostAndPort());
    DataNode data = DataNode.createDataNode(new String[0], settings);
    while (!data.isDatanodeFullyStarted() || names.getNamesystem().getCapacityRemaining() == 0) {
      Thread.sleep(50);
    }

    Files.writeString(Path.of(arguments[1], "uri"), "hdfs://" + names.getHostAndPort());
    int port = Integer.parseInt(arguments[0]);
    try (ServerSocket ready = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
      names.join();
    }
  }
}
