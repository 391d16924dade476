/* What GMime's configure would find. */
#define GMIME_VERSION "3.2"
#define HAVE__TIMEZONE 1
#define MAXHOSTNAMELEN 64
#define O_LARGEFILE 0
