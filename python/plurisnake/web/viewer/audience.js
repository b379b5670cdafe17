// Whether the viewer shows what only a moderator needs: fingerprints and shared moves.

export const audience = { seesEvidence: true };
