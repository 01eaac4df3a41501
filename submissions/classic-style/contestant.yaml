name: "Sample: classic style"
country: USA
group: Sample user group B
