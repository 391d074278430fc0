// nginx and Caddy in front of an application, as in production: with TLS, HTTP/2 on offer, and gzip.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { project } from "./cli.js";
import { freePort, NGINX_SCRATCH, PATH, untilListening } from "./programs.js";

/** At this status from the application, the front hangs up with no answer. */
export const HANG_UP = 418;

const NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
const MAKE_CERTIFICATES = [
  `req -x509 ${NEW_KEY} -keyout ca-key -out ca -subj /CN=authority`,
  `req -x509 ${NEW_KEY} -keyout key -out cert -subj /CN=site -CA ca -CAkey ca-key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1,DNS:site.test`,
];

const FRONTS = {
  nginx: {
    args: (folder) => ["-p", folder, "-c", "config", "-e", "error.log"],
    config: (port, application) => `daemon off; master_process off; pid pid; events {}
      http {
        ${NGINX_SCRATCH} access_log off; gzip on;
        proxy_buffering off; proxy_buffer_size 1m; proxy_buffers 4 1m; proxy_http_version 1.1;
        server {
          listen 127.0.0.1:${port} ssl http2; ssl_certificate cert; ssl_certificate_key key;
          location / { proxy_pass ${application}; proxy_intercept_errors on; error_page ${HANG_UP} = @drop; }
          location @drop { return 444; }
        }
      }`,
  },
  caddy: {
    args: () => ["run", "--adapter", "caddyfile", "--config", "config"],
    config: (port, application) => `{
        admin off
        auto_https off
        servers {
          protocols h1 h2
        }
      }
      https://:${port} {
        bind 127.0.0.1
        tls cert key
        @pages path /page*
        encode @pages gzip
        reverse_proxy ${application} {
          flush_interval -1
          @drop status ${HANG_UP}
          handle_response @drop {
            abort
          }
        }
      }`,
  },
};

/** A scratch folder with an authority's `ca`, and its `cert` and `key` for 127.0.0.1 and site.test. */
export async function certified() {
  const scratch = project();
  for (const command of MAKE_CERTIFICATES) await scratch.exec("openssl", command.split(" "));
  return scratch;
}

/** Starts a front for one test. */
export async function startFront(name, application) {
  const { folder, write, read } = await certified();
  const port = await freePort();
  write("config", FRONTS[name].config(port, application));
  const server = spawn(name, FRONTS[name].args(folder), {
    cwd: folder,
    env: { PATH, HOME: folder },
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await exited;
  });
  await untilListening(server, port);
  return { url: `https://127.0.0.1:${port}`, port, ca: read("ca") };
}
