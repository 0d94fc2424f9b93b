import { hash, timingSafeEqual } from "node:crypto";

export interface Caller {
  /** Names the token in the audit log by its role and its place in the list, which gives nothing of it away. */
  id: string;
  canWrite: boolean;
}

// Digests are of one length, so comparing them takes the same time whatever was sent.
const digest = (token: string): Buffer => hash("sha256", token, "buffer");

export class Access {
  private readonly callers: (Caller & { digest: Buffer })[];

  constructor(tokens: { write: string[]; read: string[] }) {
    this.callers = (["write", "read"] as const).flatMap((role) =>
      tokens[role].map((token, index) => ({
        id: `token:${role}-${index + 1}`,
        canWrite: role === "write",
        digest: digest(token),
      })),
    );
  }

  identify(authorization: string | undefined): Caller | undefined {
    const sent = digest(/^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "");
    return this.callers.filter((caller) => timingSafeEqual(caller.digest, sent))[0];
  }
}
